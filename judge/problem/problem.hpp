// A problem, whether it lies in a kit, stands alone or came as a package.
#pragma once

#include "problem/discover.hpp"
#include "problem/verdict.hpp"

namespace judge {

// A promise about all tests, or about those that fit a pattern. An empty list asks nothing.
struct Expectation {
    std::string tests;
    std::vector<Verdict> permitted, required;  // Each test gets one of the first, and some test one of the second.
    std::optional<std::pair<double, double>> score;
    std::string message;             // Some judgemessage.txt holds it.
    bool bounds_time_limit = false;  // A measured limit leaves room for its runs on these tests.

    bool covers(const Test& test) const;
};

// How the verdicts of tests make one, where that is not simply the first failure: a test, or a group of such trees.
struct VerdictTree {
    std::string test;
    std::vector<VerdictTree> members;
    bool ends_at_failure = true, takes_worst = true, is_ignored = false;
    TestGroup::Passing passing = TestGroup::if_all_pass;
};

// A solution, and how it has to do.
struct Promise {
    Path source;
    std::string name;                               // Such as "wrong_answer/off_by_one.cpp".
    std::string label;                              // For people, if the verdicts do not say it.
    std::vector<Verdict> verdicts = {Verdict::AC};  // Its first failure gets one of these, unless there are none.
    bool is_partial = false;                        // It earns some of the points.
    std::vector<Expectation> expectations;
    std::shared_ptr<const VerdictTree> tree;  // Then its verdict is this one's, and not its first failure.

    std::string in_words() const;
};

// The time limit is the slowest accepted run times `factor`, rounded up to a multiple of `step` seconds.
struct TimeRule {
    double factor, step;
};

// A test of the problem's validator or checker, rather than of a solution.
struct SelfTest {
    enum Kind { invalid_input, invalid_output, valid_output } kind;
    Test test;
    Path output;
};

struct Problem {
    std::string id, title, url;
    Path folder;
    Path kit;  // Empty for a problem that stands alone.
    bool is_package = false;
    Settings base;  // What no key can set.
    Assignments settings;
    std::optional<TimeRule> time_rule;
    std::vector<Test> tests;           // All of a package's. Elsewhere, those that are generated.
    std::vector<Test> repeated_tests;  // Links to those, which only their validators' arguments tell apart.
    std::vector<SelfTest> self_tests;
    std::vector<TestGroup> groups;
    std::vector<Promise> promises;  // All of a package's. In a kit, those that name a score.
    std::vector<LeftOut> skipped;   // Programs that cannot be run here.

    bool is_in_kit() const { return !kit.empty(); }
    Path settings_file() const { return folder / "problem.toml"; }
    Path testdata() const { return kit / "testdata" / id; }
    Path solutions() const { return kit / "solutions" / id; }
};

// The nearest folder that holds problems/, from `start` upward.
std::optional<Path> find_kit(const Path& start);

// The kit around the current folder; it is an Error if there is none.
Path current_kit();

Words problem_ids(const Path& kit);

// Where a problem of that id is, or would be. Nothing is read.
Problem kit_problem(const Path& kit, const std::string& id);

bool is_package(const Path& folder);

// The problem that a folder outside any kit describes, if it does.
std::optional<Problem> problem_in(const Path& folder);

// Reads problem.toml. Its faults name file and line.
Problem load_problem(const Path& kit, const std::string& id);

// It is an Error if there is no solution.* in its folder.
Path own_solution(const Problem& problem);

// Its own solution, then those in solutions/; or a package's.
std::vector<Promise> promises_of(const Problem& problem);

// The sources that look like solutions of a kit's problem, and are none of those.
std::vector<LeftOut> solutions_left_out(const Problem& problem);

// `text` as a TOML string, quotes included.
std::string toml_string(const std::string& text);

}  // namespace judge
