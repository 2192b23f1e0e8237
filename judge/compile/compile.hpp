// From a source file to a program that is ready to run.
#pragma once

#include "compile/cache.hpp"
#include "compile/compiler.hpp"
#include "compile/includes.hpp"
#include "process/runner.hpp"
#include "support/events.hpp"

namespace judge {

struct Program {
    fs::path source;
    Command command;
    std::string warnings;         // The compiler's.
    std::vector<fs::path> files;  // What its behaviour depends on: the executable, or a script and its neighbours.
    std::shared_ptr<const CacheEntry> entry;
};

// Goes through the cache. A file in no known language is taken as a ready executable.
Program compile(const fs::path& source, const Toolchain& toolchain, const Events& events);

// For checkers, generators and the like, named by `role`: no sanitizers, no standard older than the default, and a
// failure is an Error of the judge's rather than a CompileError.
Program compile_helper(const fs::path& source, std::string_view role, Toolchain toolchain, const Events& events);

// Compiles `text` as `name` in an empty folder, with no include folder and no cache.
void compile_alone(const std::string& text, const fs::path& name, const Toolchain& toolchain);

// Where the toolchain finds headers, the kit's own included.
SearchPath header_path(const Toolchain& toolchain);

}  // namespace judge
