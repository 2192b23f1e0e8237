// `judge gen`: validated random tests, with answers from the reference.
#pragma once

#include "testgen/maker.hpp"

namespace judge {

struct GeneratePlan {
    uint64_t first_seed = 0, count = 0;
    Words generator_arguments;
    int64_t most_size = 0;
    bool largest = false;
    Path folder;  // Empty for the problem's or the source's own.
};

// Writes seed-S.in and seed-S.out for each seed, and returns the inputs' paths.
Paths generate_tests(const Target& target, const GeneratePlan& plan, const Context& context);

}  // namespace judge
