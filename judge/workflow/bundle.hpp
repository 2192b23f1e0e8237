// `judge bundle`: the one file to submit.
#pragma once

#include "compile/compile.hpp"
#include "problem/target.hpp"

namespace judge {

// Proves that the text compiles alone, or throws a CompileError. Also writes it to `output`, unless that is empty.
std::string bundle(const Target& target, const Path& output, bool minify, const Context& context);

}  // namespace judge
