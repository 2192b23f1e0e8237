// The languages that the judge runs. A new one is a new row in language.cpp.
#pragma once

#include <optional>

#include "support/file.hpp"
#include "support/text.hpp"

namespace judge {

struct Language {
    Words extensions;
    std::string tool_variable;  // The environment variable that may name another tool.
    std::string tool;
    // The default -std of a compiler that takes GCC's options. Those get {flags}: the standard, -O2, the user's flags,
    // and sanitizers. Empty for other tools.
    std::string standard;
    // In these commands {tool}, {source} and {program} stand for paths. A build that fails is CE.
    Words build, run;
    // Arguments that make an interpreter print its own command, an empty word and its environment, each ended by a NUL.
    Words reveal;

    bool takes_gcc_options() const { return !standard.empty(); }
    bool is_cxx() const { return contains(standard, "++"); }
};

// By the file's extension; null for anything else, which has to be a ready executable.
const Language* language_of(const fs::path& source);

// The source in `folder` with this stem, in any language.
std::optional<fs::path> find_source(const fs::path& folder, const std::string& stem);

}  // namespace judge
