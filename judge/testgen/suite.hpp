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
    bool is_exact = false;     // A name that fits tests in several places is an Error.
};

struct Suite : Found {
    std::vector<TestGroup> groups;  // None unless all the problem's tests are there.
    size_t skipped = 0;             // By name, or for having passed.
    Descriptor hold;                // Keeps the generated tests in the cache.
};

// Having none at all is an Error.
Suite suite_of(const Target& target, const TestChoice& choice, const Context& context);

// All that a verdict on these tests is known to be made from: programs, their parts, settings and tests.
Paths files_behind(const Target& target, const Paths& places);

// "in.txt has no answer", or "1.ans, 2.ans and 7 more: each has no input". One for each reason.
Words in_words(const std::vector<LeftOut>& left_out);

}  // namespace judge
