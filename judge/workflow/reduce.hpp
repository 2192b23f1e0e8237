// The second half of a stress test: feeds the shrinkers, and runs the programs for them.
#pragma once

#include "workflow/lab.hpp"

namespace judge {

struct Reduction {
    Specimen smallest;            // Confirmed by an ordinary run.
    Specimen smallest_generated;  // The generator's own output, unedited.
    bool validated = true;        // By a validator, or because the generator can print it.
    bool cut_short = false;       // By the budget or by Ctrl-C.
};

// Keeps the verdict. The same failure gives the same result, unless the budget runs out.
Reduction reduce(const Experiment& experiment, const Specimen& failure, milliseconds budget, const Events& events);

}  // namespace judge
