// `judge run`: one run with the real standard streams, and no verdict on its output.
#pragma once

#include "grade/grade.hpp"
#include "problem/target.hpp"

namespace judge {

struct RunReport {
    Result result;  // AC if it kept its limits and ended cleanly.
    bool succeeded = false;
    bool has_verdict = false;  // It talked with the interactor.
    std::string output_file;   // What it wrote to a file that the user's folder did not get.
};

// `input` is a file or a test's name, or empty for standard input. Throws a CompileError.
RunReport run_once(Target target, const std::string& input, const Context& context);

// Opens gdb on a debug build, and starts it on that input. Returns gdb's exit code.
int run_in_gdb(Target target, const std::string& input, const Context& context);

}  // namespace judge
