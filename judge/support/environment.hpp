// The judge's own environment.
#pragma once

#include <cstdlib>
#include <string>

namespace judge {

// `fallback` if the variable is unset or empty.
inline std::string environment_variable(const std::string& name, const std::string& fallback = "") {
    const char* value = std::getenv(name.c_str());
    return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace judge
