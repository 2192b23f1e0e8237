// The files that ship with the judge. The build folder has the layout of an installation, and either can be moved.
#pragma once

#include "support/error.hpp"
#include "support/file.hpp"

namespace judge {

// `relative` is below the prefix, such as "libexec/judge/launcher".
inline fs::path installed(const fs::path& relative) {
    static const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
    fs::path path = prefix / relative;
    if (!fs::exists(path)) fail("{} is missing; install the judge with `make install`, or link to it", path.string());
    return path;
}

}  // namespace judge
