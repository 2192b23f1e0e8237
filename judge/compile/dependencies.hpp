// The files that a program is made from: those that can be told beforehand, and those that the compiler lists.
#pragma once

#include "compile/compiler.hpp"

namespace judge {

// The source first. Then its local headers or modules, and what the flags bring in: further sources and their headers,
// libraries, files of flags. Some need not exist: a library that appears there would be used.
Paths files_behind(const Path& source, const Toolchain& toolchain);

// A compiler's flags, sorted by what they are for. The words in an @file are read in its place.
struct SortedFlags {
    explicit SortedFlags(const Words& flags);

    Words compiling;  // Those that a lone header can be compiled with.
    Paths sources, other_files, library_folders;
    Words libraries;
    bool affect_linking = false;
};

// Flags that make a build list what it reads, in `folder`. They do not change the program.
Words listing_flags(const Build& build, const Path& folder);

// What that build read, system headers too. It removes the lists.
Paths take_files_read(const Build& build, const Path& folder);

// The prerequisites in a file that -MD wrote, which is then removed.
Paths take_make_rule(const Path& file);

}  // namespace judge
