// One call of a compiler: which tool, with which flags, under which limits.
#pragma once

#include "problem/language.hpp"
#include "problem/settings.hpp"
#include "process/runner.hpp"
#include "support/context.hpp"

namespace judge {

// Its text is the compiler's message.
struct CompileError : Error {
    using Error::Error;
    std::string hint;  // A likely cause, and the flag for it.
};

// What the placeholders in a language's commands stand for, such as "{source}". Only a word that is nothing but a
// placeholder may become several.
using Placeholders = std::map<std::string, Words>;

Words filled_in(const Words& pattern, const Placeholders& values);

// One source with everything that decides how it is built.
struct Build {
    Path source;
    const Language& language;
    Command tool;
    Words flags;
    Words lacks;  // The tool's, which the flags make up for.
    bool is_sanitized = false;
    milliseconds time_limit;
    const Context& context;

    // For a build into `folder`.
    Placeholders placeholders(const Path& folder) const;

    // One of the language's commands, with its program looked up.
    Command command(const Words& pattern, const Placeholders& values) const;

    // Returns the tool's warnings, or throws a CompileError.
    std::string run(Command command, const Path& output_folder) const;
};

// The source has to be in a known language.
Build plan_build(const Path& source, const Toolchain& toolchain, const Context& context);

// Changes whenever the compiler does, even behind a wrapper.
Words identity_of_tool(const Build& build);

bool asks_for_warnings(const Toolchain& toolchain);

// Offers a bits/stdc++.h to a compiler that has none.
std::string bits_header_flag();

// The user's own flags, and the folder of the kit's headers.
Words with_kit_headers(Words flags);

}  // namespace judge
