// The tests that a solution is judged on: those that are stored, then those that are generated.
#pragma once

#include "compile/cache.hpp"
#include "problem/target.hpp"
#include "support/context.hpp"

namespace judge {

struct Suite : Found {
    std::vector<std::shared_ptr<const CacheEntry>> generated;  // Keeps those tests in the cache.
};

// With `places`, only the tests there. Having none at all is an Error.
Suite suite_of(const Target& target, const Paths& places, const Context& context);

// "in.txt has no answer", or "1.ans, 2.ans and 7 more: each has no input". One for each reason.
Words in_words(const std::vector<LeftOut>& left_out);

}  // namespace judge
