// A problem. It has this one shape, whether it is in a kit, stands alone, is a package, or is just a source with tests.
#pragma once

#include "input/statement/statement.hpp"
#include "problem/formats/score.hpp"

namespace judge {

// A promise about all tests, or about those that fit a pattern. An empty list asks nothing.
struct Expectation {
    std::string tests;
    std::vector<Verdict> permitted, required;  // Each test gets one of the first, and some test one of the second.
    std::optional<std::pair<double, double>> score;
    std::string message;             // Some judgemessage.txt holds it.
    bool bounds_time_limit = false;  // A measured limit has to allow its runs on these tests.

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
    std::vector<Verdict> verdicts = {Verdict::AC};  // The first failure gets one of these, unless there are none.
    bool is_partial = false;                        // Earns some of the points, but not all.
    std::vector<Expectation> expectations;
    std::shared_ptr<const VerdictTree> tree;  // Then its verdict is this one's, and not its first failure.
    std::vector<Verdict> filed_under;  // The verdicts that its folder is named after, if `verdicts` are not just those.
    std::string label;                 // A name for a long list of verdicts, such as "rejected".

    bool is_meant_to_get(Verdict verdict) const;  // That one and no other.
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

// What a format lays down for its problems.
struct FormatRules {
    Words fixed_keys;                         // The settings that a user's judge.toml cannot give.
    bool fixes_comparison = false;            // Nor can that file make the comparison looser.
    bool needs_answers = false;               // An input without an answer does not belong among its tests.
    bool takes_users_validator = false;       // One that is named after the source, such as a_validate.py.
    bool has_other_peoples_programs = false;  // They are confined, and no solution may include another.
    bool is_checked_despite_faults = false;   // Solutions are run even if an input is invalid.
    std::string cannot_generate;  // What to say if a test has to be made, and a program for that is missing.
};

// Why a part of a problem could not be read. Each is an Error only for a command that needs that part.
struct Unreadable {
    std::string tests, groups, solutions;
    std::string settings;  // Those that are judged without, although they may change a verdict.
};

struct Problem {
    std::string id;  // Empty if it is just a source with tests.
    std::string title, url;
    Path folder;
    FormatRules rules;
    Unreadable unreadable;

    Settings base;  // What no key can set.
    Assignments settings;
    Path settings_source;               // The file that they were read from, or the folder if all of that was read.
    Path statement_file;                // Where a reading of its page is, or would be. Empty for a package.
    std::optional<TimeRule> time_rule;  // If it leaves its time limit to be measured.
    MakerSources helpers;               // The programs that were found by their names, for where no setting names one.

    Path finding_prefix;               // For a package, which takes no test: how the path of a hunt's finding starts.
    FoundTests data;                   // All its tests. Those that have to be made have a recipe.
    std::vector<Test> repeated_tests;  // Links to those, which only their validators' arguments tell apart.
    std::vector<SelfTest> self_tests;
    std::vector<TestGroup> groups;
    std::map<std::string, Assignment> group_inputs;  // The bounds of those that state any.

    std::vector<Promise> promises;
    Paths spare_references;    // Accepted solutions that can take the reference's place.
    Notes notes;               // On the programs and settings that cannot be used here.
    bool is_template = false;  // The solution is still the template.

    // The tests that need no recipe. Throws an Error if they are unreadable.
    std::vector<Test> stored_tests() const;
    bool has_recipes() const;
};

// Where a problem is, or would be.
struct ProblemPlace {
    Path folder;
    Path kit;    // Empty unless it is one of a kit's.
    Path tests;  // Empty unless the user has named a folder of tests, in or below `folder`, and no problem.

    std::string id() const { return folder.filename(); }
    Path settings_file() const { return folder / "problem.toml"; }
    Path url_note() const { return folder / ".url"; }  // For one that was made by hand, whose settings are the user's.
    Path testdata() const { return kit / "testdata" / id(); }
    Path solutions() const { return kit / "solutions" / id(); }
};

bool is_package(const Path& folder);

// Whether it has problem.yaml and testdata/, or is such a folder of tests with its config.yaml.
bool is_hydro_package(const Path& folder);

// Reads it in whichever format it has. The `source` is the solution to be judged, unless there are many. Tests and
// helpers may be named after it.
Problem read_problem(const ProblemPlace& place, const Path& source = {});

// For a source that belongs to no problem: what lies around it in its `folder`. The tests may be left unread.
Problem loose_problem(const Path& folder, const Path& source, bool needs_tests);

// A source, or failing that an executable, with this stem. Empty if there is none.
Path find_helper(const Path& folder, const std::string& stem);

// ---- A kit: a folder with problems/, testdata/, solutions/ and templates/ ----

// The nearest folder that holds problems/, from `start` upward.
std::optional<Path> find_kit(const Path& start);

Words problem_ids(const Path& kit);

// Where a problem of that id is, or would be.
ProblemPlace place_in_kit(const Path& kit, const std::string& id);

// Throws an Error if there is no solution.* in the problem's folder.
Path own_solution(const ProblemPlace& place);

// ---- statement.toml: the settings that were read from a problem's page, and the doubts about its description ----

constexpr const char* STATEMENT_FILE = "statement.toml";

struct StatementFile {
    Assignments settings;
    Doubts doubts;
    Answers answers;
};

// Empty if there is no such file.
StatementFile read_statement_file(const Path& path);

std::string statement_file_text(const StatementFile& file);

// ---- The readers of each format, and what those of packages share. None writes anything ----

// A folder with problem.toml, in a kit or alone.
Problem read_own_problem(const ProblemPlace& place, const Path& source);

// One of the three below, with what is the same for all packages.
Problem read_package(const ProblemPlace& place, const Path& source);

// A folder with problem.yaml: the legacy format, or 2025-09 and its drafts.
Problem read_kattis_package(const Path& folder);

// A folder with problem.xml: a standard or a full package.
Problem read_polygon_package(const Path& folder);

// A folder for which is_hydro_package() holds, or one with Hydro's settings for the `tests` that the user has named.
Problem read_hydro_package(const Path& folder, const Path& tests);

// Its config.yaml or config.yml. Empty if it has neither.
Path hydro_config_in(const Path& folder);

// Adds the promises of those in its folders accepted/, wrong_answer/ and so on.
void add_solutions_in(const Path& home, Problem& problem);

// Throws an Error if `path`, with its links followed, leads out of the package.
Path inside_package(const Path& folder, const Path& path);

// A setting as if the package's own file had given it.
void assign(Problem& problem, std::string_view key, const std::string& text, const std::string& origin);

// Why a program cannot be run here. Empty if it can.
std::string why_unrunnable(const Path& program, const std::string& entrypoint = "");

// Notes the program as skipped, if there is a reason. Returns whether there is.
bool skip(Problem& problem, const Path& program, const std::string& reason);

// The sources of those that have to pass every test.
Paths accepted_among(const std::vector<Promise>& promises);

// The tests near a source, and those that the editor extension cph keeps for it.
FoundTests tests_beside(const Path& source);

// The limits that cph got with them from the online judge.
Assignments cph_settings(const Path& source);

}  // namespace judge
