// Boils a sanitizer's report down to what went wrong, and at which line of the user's own code.
#pragma once

#include <optional>
#include <vector>

#include "support/file.hpp"

namespace judge {

struct Diagnosis {
    std::string cause;
    fs::path file;  // Empty if the report names none of the user's files.
    int line = 0;
    std::string code;  // That line.
};

std::optional<Diagnosis> diagnose(std::string_view report, const std::vector<fs::path>& own_files);

}  // namespace judge
