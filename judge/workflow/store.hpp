// Adds tests to a user's folder without touching what is there.
#pragma once

#include <optional>

#include "support/file.hpp"

namespace judge {

// Writes STEM.in and, with an answer, STEM.out. If either name is taken by something else, it moves on to STEM_2,
// STEM_3 and so on. Returns the input's path.
fs::path store_test(const fs::path& stem, const std::string& input, const std::optional<std::string>& answer);

}  // namespace judge
