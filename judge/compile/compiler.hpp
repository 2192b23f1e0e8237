// One call of a compiler: which tool, with which flags, under which limits, and what it read.
#pragma once

#include "problem/language.hpp"
#include "problem/options.hpp"
#include "support/error.hpp"

namespace judge {

// Its text is the compiler's message.
struct CompileError : Error {
    using Error::Error;
};

// One source with everything that decides how it is built.
struct Build {
    fs::path source;
    const Language& language;
    const Toolchain& toolchain;
    Words tool;
    Words flags;
};

Words find_tool(const Language& language, const Toolchain& toolchain);

// The standard, the defaults, the sanitizers if asked for, and then the user's own.
Words flags_for(const Language& language, const Toolchain& toolchain);

// Fills in one of the language's commands.
Words expand(const Words& pattern, const Build& build, const fs::path& program, const Words& flags = {});

// Returns the compiler's warnings, or throws a CompileError.
std::string run_compiler(const Words& arguments, const Toolchain& toolchain, const fs::path& output_folder,
                         Words environment = {});

// The prerequisites in a file that -MD wrote, which is then removed.
std::vector<fs::path> take_dependencies(const fs::path& file);

}  // namespace judge
