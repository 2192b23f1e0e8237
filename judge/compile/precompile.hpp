// Saves a C++ build the seconds that it spends on bits/stdc++.h, wherever the program stays the same.
#pragma once

#include "compile/cache.hpp"
#include "compile/compiler.hpp"

namespace judge {

struct Precompiled {
    std::shared_ptr<const CacheEntry> entry;  // Null if this build cannot use one.
    Words flags;                              // To go before the build's own.
    Path source;                              // To compile in the place of the build's own.
};

// A source that starts with pragmas, macros or further headers gets a precompiled header of just that start. The rest
// of it is then compiled from a copy in `scratch`, under its own name and line numbers.
Precompiled precompile_for(const Build& build, const Words& tool_identity, const Path& scratch);

}  // namespace judge
