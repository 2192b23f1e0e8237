// What the judge finds around it: variables, and a place for its cache.
#pragma once

#include "support/error.hpp"
#include "support/file.hpp"
#include "support/os.hpp"

namespace judge {

// `fallback` if the variable is unset or empty.
inline std::string environment_variable(const std::string& name, const std::string& fallback = "") {
    const std::string value = os::variable(name);
    return value.empty() ? fallback : value;
}

// Of a variable such as $PATH.
inline Paths folders_in_variable(const std::string& name, const std::string& fallback = "") {
    const std::string value = environment_variable(name, fallback);
    Paths folders;
    for (const std::string_view folder : split(value, os::customs().list_separator))
        folders.push_back(absolute_path(folder));
    return folders;
}

inline Path cache_folder() {
    if (const std::string own = environment_variable("JUDGE_CACHE_DIR"); !own.empty()) return absolute_path(own);
    for (const Path& home : {Path(environment_variable("XDG_CACHE_HOME")), os::cache_home()}) {
        if (home.is_absolute()) return home / "judge";
    }
    fail("there is no folder for the cache; set HOME or JUDGE_CACHE_DIR");
}

}  // namespace judge
