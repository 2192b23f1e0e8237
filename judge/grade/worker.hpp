// What one thread needs to run programs, and the limits they run under.
#pragma once

#include <atomic>

#include "compile/compile.hpp"

namespace judge {

struct Worker {
    explicit Worker(bool forking = false) : runner(forking), partner(forking) {}

    TempFolder folder, partner_folder;  // Declared first, so that they outlast the programs in them.
    Runner runner, partner;             // The partner runs checkers and interactors.
    File output = File::scratch();

    static inline std::atomic<int> created = 0;
    int number = created++;  // Workers that are made together get different cores from it.
};

// The problem's own limits, relaxed under --debug.
Limits solution_limits(const Options& options, int64_t answer_bytes);

// Generous ones, for programs that are not being judged.
Limits helper_limits(const Options& options);

// Runs a solution in an empty folder. Its input goes on stdin, or in the problem's input file with an empty stdin.
struct Attempt {
    Outcome outcome;
    std::optional<File> named_output;  // The problem's output file, if it has one and the solution made it.
};

Attempt attempt(Worker& worker, Launch launch, const Options& options, const File& input, File& standard_output);

// Blames a program other than the solution: "the checker c.cpp crashed ...", then what it said.
[[noreturn]] void blame(std::string_view role, const Program& program, std::string_view what, std::string_view said);

}  // namespace judge
