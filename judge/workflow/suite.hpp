// The tests that a solution is judged on.
#pragma once

#include "compile/cache.hpp"
#include "problem/discover.hpp"
#include "support/events.hpp"
#include "workflow/target.hpp"

namespace judge {

struct Suite {
    std::vector<Test> tests;                                   // The stored ones, then the generated ones.
    std::vector<std::shared_ptr<const CacheEntry>> generated;  // Keeps those in the cache.
};

// The files in `places`, or else the problem's, or else those near the source.
Found stored_tests(const Target& target, const std::vector<fs::path>& places);

// Without `places`, that and the problem's generated tests. Having none at all is an Error.
Suite suite_of(const Target& target, const std::vector<fs::path>& places, const Events& events);

}  // namespace judge
