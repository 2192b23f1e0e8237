// The files that a new problem starts from.
#pragma once

#include <vector>

#include "support/file.hpp"

namespace judge {

// Everything in the kit's templates/ folder, and each built-in template whose stem is not among those.
std::vector<fs::path> templates_of(const fs::path& kit);

// Whether a problem's file is still the copy of a template.
bool is_untouched(const fs::path& kit, const fs::path& file);

}  // namespace judge
