// `judge stress`: hunt for a failing input, shrink it, and save it as a test.
#pragma once

#include "workflow/hunt.hpp"
#include "workflow/reduce.hpp"
#include "workflow/target.hpp"

namespace judge {

struct StressPlan {
    Range range;
    Words generator_arguments;
    int64_t most_size = 0;
    milliseconds shrink_budget{};
    fs::path save_folder;  // Empty for wherever `judge test` looks.
};

struct StressReport {
    fs::path source;
    Verdict verdict = Verdict::AC;
    std::string compiler_errors;
    uint64_t first_seed = 0;
    Hunt hunt;
    std::optional<Reduction> reduction;  // There is one if the hunt found a failure.
    fs::path saved, saved_generated;     // The second only beside an input that is not validated.
};

StressReport stress(Target target, const StressPlan& plan, const Events& events);

// Somewhere new, at the start of a cycle of {size}, and small enough for a generator's atoi.
uint64_t fresh_seed();

}  // namespace judge
