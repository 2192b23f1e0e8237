// What the judge finds around it: variables, and the files that ship with it.
#pragma once

#include <cstdlib>

#include "support/error.hpp"
#include "support/file.hpp"

namespace judge {

// `fallback` if the variable is unset or empty.
inline std::string environment_variable(const std::string& name, const std::string& fallback = "") {
    const char* value = std::getenv(name.c_str());
    return value != nullptr && *value != '\0' ? value : fallback;
}

// `relative` is below the prefix, such as "libexec/judge/launcher". The build folder has the layout of an
// installation, and either can be moved.
inline fs::path installed(const fs::path& relative) {
    static const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
    fs::path path = prefix / relative;
    if (!fs::exists(path)) fail("{} is missing; install the judge with `make install`, or link to it", path.string());
    return path;
}

}  // namespace judge
