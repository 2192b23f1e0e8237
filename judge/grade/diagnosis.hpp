// Why a solution crashed, and where.
#pragma once

#include "compile/compile.hpp"
#include "grade/result.hpp"

namespace judge {

// Adds a diagnosis to an RE, if one can be had. Unless the solution already ran under sanitizers, `rerun` is called
// once with a build that does.
void diagnose(Result& crash, const Program& solution, const Toolchain& toolchain,
              const std::function<Result(const Program&)>& rerun, const Context& context);

}  // namespace judge
