// One run of a solution, and its verdict.
#pragma once

#include "grade/referee.hpp"

namespace judge {

struct Rules {
    RunSettings running;
    Comparison comparison;
    std::optional<Referee> checker, interactor;
    int overtime = 1;                   // A run may go on for so many times its limit. It is TLE all the same.
    bool keeps_everything = false;      // Evidence is whole, and is kept for a pass too.
    bool allows_blind_checker = false;  // Where no marks rest on it, its AC stands, and is only called empty.
    std::span<const Test> tests;        // All that are being judged, if they are stored.
};

// Compiles the checker and the interactor, if there are any.
Rules make_rules(const Settings& settings, const Context& context);

// The verdict that a run earns whatever it printed, gravest first. Nothing if it kept its limits and ended cleanly.
std::optional<Result> misconduct(const Run& run, const Limits& limits, Bytes printed);

// A test's files, open and decoded.
struct Case {
    const File& input;
    const File* answer = nullptr;
    // Other programs are running. This one may then overstay its time limit by half, to tell borderline from hopeless.
    bool crowded = false;
};

// The verdict on the worker's output.
Result judge_output(Worker& worker, const Rules& rules, const Case& test);

// What the solution printed stays in the worker's output. A failure of the checker or interactor is an Error.
Result grade(Worker& worker, const Rules& rules, const Program& solution, const Case& test);

}  // namespace judge
