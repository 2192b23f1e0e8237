// What a command works on: a source, its problem, and the settings from all their layers.
#pragma once

#include "problem/formats/problem.hpp"
#include "problem/formats/statement_file.hpp"

namespace judge {

// What the user asked for.
struct Selection {
    std::string target;   // A source, or a problem's id or folder. Empty for a command that judges many sources.
    std::string problem;  // In the place of the source's own.
    Paths tests;          // Files and folders, in the place of the problem's own tests.
    Assignments flags;
    bool needs_tests = true;  // If not, the folders around a loose source are not searched.
};

struct Target {
    Path source;
    Problem problem;
    Assignments assignments;  // All that went into the settings, weakest first.
    Settings settings;
    Notes notes;                        // On what a verdict under these settings does not show.
    bool is_described_by_page = false;  // The description in force is that of its statement.toml,
    Doubts doubts;                      // and these are that file's.

    // The strongest assignment to a setting. Null if there is none.
    const Assignment* assignment_to(std::string_view key) const;

    // Whether a flag on the command line gave this setting.
    bool has_flag(std::string_view key) const;
};

// Settings come, weakest first, from the judge.toml files, cph's file, X_checker.* and X_interactor.*, statement.toml,
// the source's comment, the problem and the flags.
// The generator and the reference default to X_gen.* and X_brute.* beside the source X, and then to the problem's.
Target resolve(const Selection& selection);

// Adds the programs of a package, and any problem's tests and solutions.
void add_other_people(const Target& target, OtherPeople& others);

// The inputs of the first few small tests, apart from those that the judge made.
Words samples_of(const Problem& problem);

// ---- The tests that hunts save ----

// Whether a hunt saved this test.
bool is_finding(const Test& test);

// What the name of such a test ends with, as in "-debug-suspect".
std::string marks_of(const Test& test);

// ---- latest.cpp: the solution that a command takes when the user names none ----

// The problem whose folder this is, or else the solution that was saved last: here, and from a kit's top folder in any
// of its problems. A source that the settings or another solution use as a helper is no solution.
class LatestSolution {
public:
    explicit LatestSolution(Selection asked) : asked_(std::move(asked)) {}

    // Throws an Error if there is none. It is cheap while no source has changed.
    std::string now();

private:
    Selection asked_;
    std::string state_, chosen_;
};

bool has_default_target();

}  // namespace judge
