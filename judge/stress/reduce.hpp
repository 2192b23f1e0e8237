// The second half of a stress test: feeds the shrinkers, and runs the programs for them.
#pragma once

#include "stress/tester.hpp"

namespace judge {

struct Reduction {
    Counterexample smallest;            // Confirmed by a plain run.
    Counterexample smallest_generated;  // The generator's own output, unedited.
    bool validated = true;              // By a validator, or because the generator can print it.
    bool finished = false;              // Neither the budget nor Ctrl-C cut it short.
};

// Keeps the verdict. The same failure gives the same result, unless the budget runs out.
Reduction reduce(const StressSetup& setup, const Counterexample& failure, milliseconds budget, Context& context);

}  // namespace judge
