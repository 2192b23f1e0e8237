// How checkers and interactors are called and understood, in the testlib and Kattis conventions.
#pragma once

#include "grade/result.hpp"
#include "grade/worker.hpp"
#include "process/dialogue.hpp"

namespace judge {

// A checker or an interactor. If it fails itself, that is an Error and never a verdict.
struct Referee {
    std::string role;
    Program program;
    Protocol protocol;
    Limits limits;
    Words arguments;  // For a Kattis one, after its three.
    bool gives_absolute_points = false;
};

// The verdict and message of a checker, which runs on the worker's partner.
Result ask_checker(Worker& worker, const Referee& checker, const File& input, const File& output, const File& answer);

// Runs a solution on the worker and the interactor on its partner. What a testlib interactor wrote to its output file
// is the worker's output afterwards.
Dialogue hold_dialogue(Worker& worker, const Referee& interactor, Launch solution, const File& input,
                       const File* answer, Bytes transcript = 4 * KB);

// The verdict and message of the referee that last ran on the worker's partner.
Result verdict_of(Worker& worker, const Referee& referee, const Run& run);

}  // namespace judge
