// What a compiler has turned out to lack. It is learnt from its errors, so that one which lacks nothing costs nothing.
#pragma once

#include "compile/compiler.hpp"

namespace judge {

constexpr std::string_view SANITIZERS = "sanitizers", BITS_HEADER = "bits/stdc++.h", FILESYSTEM = "filesystem";

// Those, and standards such as "gnu++20". They are forgotten after a day, since something may have been installed.
Words lacks_of(const Command& tool);

// The build's default, or else the newest before it that the compiler does not lack.
std::string newest_standard(const Build& build);

// Returns whether the errors showed a new lack, so that another try may do better.
bool learn_lack(const Build& build, std::string_view errors);

// Returns `work(build)`, with a build that the compiler is up to.
template <class Work>
auto with_build(const Path& source, const Toolchain& toolchain, const Context& context, Work work) {
    while (true) {
        const Build build = plan_build(source, toolchain, context);
        try {
            return work(build);
        } catch (const CompileError& error) {
            if (!learn_lack(build, error.what())) throw;
        }
    }
}

}  // namespace judge
