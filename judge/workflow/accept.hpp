// `judge accept`: keeps what a solution prints as the answer.
#pragma once

#include "grade/judging.hpp"
#include "problem/target.hpp"

namespace judge {

struct Acceptance {
    Paths written;
    std::vector<Result> refused;  // Runs that crashed or broke a limit.
};

// For the tests with these names, or else for those that have no answer. Throws a CompileError.
Acceptance accept_outputs(const Target& target, const Words& names, const Context& context);

}  // namespace judge
