// Works out what the user means: which source, of which problem, under which settings.
#pragma once

#include "problem/discover.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Selection {
    std::string target;   // A source file, or a problem's id or folder.
    std::string problem;  // --problem
    Assignments flags;
};

struct Target {
    Path source;
    std::optional<Problem> problem;
    Assignments assignments;  // All that went into the settings, weakest first.
    Settings settings;
    Words unchecked;  // Sentences on what a verdict under these settings does not show.
};

// Whether a word names a source, an executable or a problem, rather than a test.
bool is_target(const std::string& word);

// Whether it is a folder, or a file that has an answer or the name of an input.
bool may_be_test(const Path& path);

// The problem whose folder this is, or else the solution here that was saved last.
std::string default_target();
bool has_default_target();

// A source belongs to the problem in whose folder, or among whose solutions, it lies. Settings come, weakest first,
// from the judge.toml files, cph's file, the source's comment, the problem and the flags. The generator and the
// reference default to X_gen.* and X_brute.* beside the source X, and then to gen.* and brute.*, unless those are
// untouched templates.
Target resolve(const Selection& selection);

// The problem alone, for judging many sources. No source's comment counts.
Target resolve(const Problem& problem, const Assignments& flags);

// By its id in the kit around the current folder or around `near`, or by its folder.
Problem find_problem(const std::string& name, const Path& near = ".");

// The files in `places`, or else the problem's, or else those near the source.
Found stored_tests(const Target& target, const Paths& places = {});

// A source, or failing that an executable, with this stem. Empty if there is none.
Path find_helper(const Path& folder, const std::string& stem);

}  // namespace judge
