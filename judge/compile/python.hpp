// The local files that a Python script needs, as far as its text tells.
#pragma once

#include "support/file.hpp"

namespace judge {

struct Import {
    Path file;
    int line = 0;
    bool is_guarded = false;  // It stands under a `try` or an `if`, so the script may do without it.
};

// The modules that the script imports from its own folder, from PYTHONPATH, or from a folder that it names.
std::vector<Import> local_imports(const Path& script);

// The script first, then such modules to any depth, and any other file whose name one of them holds in a string.
Paths python_files(const Path& script);

}  // namespace judge
