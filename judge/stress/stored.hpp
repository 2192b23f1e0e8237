// The tests that are at hand before a hunt makes any.
#pragma once

#include "stress/tester.hpp"

namespace judge {

// Fills the setup's `stored`, `saved` and `examples`.
void gather_stored(StressSetup& setup, const Target& target);

struct StoredOutcome {
    size_t tried = 0;
    std::optional<Counterexample> failure;  // On the first that fails.
};

// Judges them in their order, until one fails or the time is over. The `seed` only names what is found.
StoredOutcome try_stored(const StressSetup& setup, const std::vector<Test>& tests, uint64_t seed,
                         std::optional<Clock::time_point> deadline, const Context& context);

}  // namespace judge
