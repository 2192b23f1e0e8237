// The one file that an online judge is given.
#pragma once

#include "compile/compiler.hpp"

namespace judge {

// It is shown to be the same program as the source, when built with nothing beside it. Else this throws a CompileError.
std::string bundle_of(const Path& source, const Toolchain& toolchain, bool minify, const Context& context);

}  // namespace judge
