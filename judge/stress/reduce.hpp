// The second half of a stress test: feeds the shrinkers, and runs the programs for them.
#pragma once

#include "stress/tester.hpp"

namespace judge {

struct Reduction {
    Counterexample smallest;                           // Confirmed by a plain run.
    std::optional<Counterexample> smallest_generated;  // The generator's own output, unedited.
    bool validated = true;  // By a validator or a given description, or since it is stored or generated as it is.
    bool finished = false;  // Neither the budget nor Ctrl-C cut it short.

    // Nothing but a guess says that an input is legal on which the solution fails in this way.
    bool is_suspect() const { return !validated && !smallest_generated; }
};

// The failure as it is.
Reduction unreduced(const StressSetup& setup, const Counterexample& failure);

// Keeps the verdict. The same failure gives the same result, unless the budget runs out.
Reduction reduce(const StressSetup& setup, const Counterexample& failure, milliseconds budget, Context& context);

}  // namespace judge
