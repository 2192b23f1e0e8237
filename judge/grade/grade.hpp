// One run of a solution, and its verdict.
#pragma once

#include "grade/referee.hpp"

namespace judge {

struct Rules {
    RunSettings running;
    Comparison comparison;
    std::optional<Referee> checker, interactor;
};

// Compiles the checker and the interactor, if there are any.
Rules make_rules(const Settings& settings, const Context& context);

// A test's files, open and decoded.
struct Case {
    const File& input;
    const File* answer = nullptr;
    // Other programs are running. This one may then overstay its time limit by half, to tell borderline from hopeless.
    bool crowded = false;
};

// What the solution printed stays in the worker's output. A failure of the checker or interactor is an Error.
Result grade(Worker& worker, const Rules& rules, const Program& solution, const Case& test);

}  // namespace judge
