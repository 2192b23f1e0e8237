// How checkers and interactors are called and understood, in the testlib and Kattis conventions.
#pragma once

#include "grade/verdict.hpp"
#include "grade/worker.hpp"

namespace judge {

struct Ruling {
    Verdict verdict;
    std::string message;
};

// One call of a checker or interactor.
struct Referee {
    std::string_view role;
    const Program& program;
    Protocol protocol;
    fs::path folder;  // Its working folder, which is also Kattis's feedback folder.

    int accepting_code() const;

    // Where a testlib interactor writes what its checker is to read.
    fs::path interactor_output() const { return folder / "tout"; }

    Command checker_command(const File& input, const File& output, const File& answer) const;
    Command interactor_command(const File& input, const File* answer) const;

    // It is an Error if the referee itself failed.
    Ruling ruling(const Outcome& outcome) const;
};

}  // namespace judge
