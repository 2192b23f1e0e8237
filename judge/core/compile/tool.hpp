// Finds a language's compiler or interpreter, runs it, and tells when it has changed.
#pragma once

#include "core/compile/compiler.hpp"

namespace judge {

// The words that start it, from the settings, the language's variable or $PATH. Empty if the language has none.
Words find_tool(const Language& language, const Toolchain& toolchain);

// Throws an Error, which says what to install, if there is no such program.
Path require_program(const std::string& name, const Language& language);

// A system may offer a stub that only says what to install, as macOS does for javac. That is an Error, and no CE.
void require_working_tool(const Build& build);

// Whether it only chooses and starts an interpreter, as pyenv's shim does.
bool is_shim(const Path& program);

// The interpreter that the shim would start in the source's folder. It is asked once, so that its choice holds in the
// empty folder of a run, and its start-up is not the solution's time.
Command interpreter_behind_shim(const Build& build);

// Changes whenever the compiler does, even behind a wrapper.
Words identity_of_tool(const Build& build);

// Without an `output`, what it prints is among the run's errors.
Run run_tool(Command command, milliseconds time_limit, const Path& folder, const Context& context,
             const File* output = nullptr);

// Throws the CompileError for a compiler that crashed or broke a limit.
[[noreturn]] void fail_compiler(const Run& run, const std::string& message);

// ---- What a compiler does not support. This is learnt from its errors, so a compiler that supports all is never
// asked. ----

constexpr std::string_view SANITIZERS = "sanitizers", BITS_HEADER = "bits/stdc++.h", FILESYSTEM = "filesystem";
constexpr std::string_view FILLS = "-ftrivial-auto-var-init";

// Some of the four above, and standards such as "gnu++20". They are forgotten after a day, since something may have
// been installed.
Words unsupported_by(const Command& tool);

// The build's default, or else the newest before it that the compiler supports.
std::string newest_standard(const Build& build);

// Returns whether the errors showed another unsupported feature, so that another try may do better.
bool learn_unsupported(const Build& build, std::string_view errors);

// Returns `work(build)`, with a build that asks only for what the compiler supports.
template <class Work>
auto with_build(const Path& source, const Toolchain& toolchain, const Context& context, Work work) {
    while (true) {
        const Build build = plan_build(source, toolchain, context);
        try {
            return work(build);
        } catch (const CompileError& error) {
            if (!learn_unsupported(build, error.what())) throw;
        }
    }
}

}  // namespace judge
