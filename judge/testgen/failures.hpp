// Remembers, in the cache, which tests each source last failed.
#pragma once

#include "grade/result.hpp"

namespace judge {

Words failed_tests(const fs::path& source);

// A test that did not run keeps its state.
void remember_failures(const fs::path& source, const std::vector<Result>& results);

}  // namespace judge
