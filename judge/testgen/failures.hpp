// Remembers, in the cache, which tests each source last failed.
#pragma once

#include "grade/result.hpp"

namespace judge {

Words failed_tests(const Path& source);

// A test that did not run keeps its state.
void remember_failures(const Path& source, const std::vector<Result>& results);

}  // namespace judge
