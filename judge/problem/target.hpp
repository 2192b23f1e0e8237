// Works out what the user means: which source, of which problem, under which settings.
#pragma once

#include "problem/discover.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Selection {
    std::string target;   // A problem's id or folder, or a source file.
    std::string problem;  // --problem
    Flags flags;
};

struct Target {
    fs::path source;
    std::optional<Problem> problem;
    Settings settings;
};

// A source inside a problem's folder, or among its solutions, belongs to that problem.
Target resolve(const Selection& selection);

// A problem's own solution. Its generator, validator and reference default to gen.*, validate.* and brute.* in its
// folder, unless those are untouched templates.
Target resolve(const Problem& problem, const Flags& flags);

// The files in `places`, or else the problem's, or else those near the source.
Found stored_tests(const Target& target, const Paths& places = {});

// A source, or failing that an executable, with this stem. Empty if there is none.
fs::path find_helper(const fs::path& folder, const std::string& stem);

}  // namespace judge
