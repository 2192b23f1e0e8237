// The tests that a solution is judged on: those that are stored, then those that are generated.
#pragma once

#include "compile/cache.hpp"
#include "problem/target.hpp"
#include "support/context.hpp"

namespace judge {

struct TestChoice {
    Paths places;              // Empty for the target's own tests.
    Words names;               // Only the tests that these name. One that names none is an Error.
    bool only_failed = false;  // Only those that failed last time, if any did.
};

struct Suite : Found {
    std::vector<TestGroup> groups;                             // None unless all the problem's tests are there.
    size_t skipped = 0;                                        // By name, or for having passed.
    std::vector<std::shared_ptr<const CacheEntry>> generated;  // Keeps those tests in the cache.
};

// Having none at all is an Error.
Suite suite_of(const Target& target, const TestChoice& choice, const Context& context);

// One line for each stored input that is invalid, or lacks an answer that it needs. Generated tests are validated as
// they are made.
Words faults_in_stored_tests(const Target& target, const Context& context);

// "in.txt has no answer", or "1.ans, 2.ans and 7 more: each has no input". One for each reason.
Words in_words(const std::vector<LeftOut>& left_out);

}  // namespace judge
