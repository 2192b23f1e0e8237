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

// Of a variable such as $PATH. An empty entry, which would mean the current folder, is taken for a slip.
inline Paths folders_in_variable(const std::string& name, const std::string& fallback = "") {
    const std::string value = environment_variable(name, fallback);
    Paths folders;
    for (const std::string_view folder : split(value, os::customs().list_separator)) {
        if (!folder.empty()) folders.push_back(absolute_path(folder));
    }
    return folders;
}

inline std::string as_variable(const std::string& name, const Paths& folders) {
    return name + '=' + joined({folders.begin(), folders.end()}, {&os::customs().list_separator, 1});
}

// With a leading ~ as a shell reads it.
inline Path expanded_home(const std::string& path) {
    const std::string home = environment_variable(std::string(os::customs().home_variable));
    return !home.empty() && (path == "~" || path.starts_with("~/")) ? home + path.substr(1) : path;
}

inline Path cache_folder() {
    if (const std::string own = environment_variable("JUDGE_CACHE_DIR"); !own.empty()) return absolute_path(own);
    for (const Path& home : {Path(environment_variable("XDG_CACHE_HOME")), os::cache_home()}) {
        if (home.is_absolute()) return home / "judge";
    }
    fail("there is no folder for the cache; set HOME or JUDGE_CACHE_DIR");
}

}  // namespace judge
