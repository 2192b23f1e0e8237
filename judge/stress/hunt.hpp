// The first half of a stress test: seed after seed, on all cores, until one fails.
#pragma once

#include "stress/tester.hpp"

namespace judge {

struct SeedRange {
    uint64_t first = 0;
    uint64_t count = UINT64_MAX;
    std::optional<milliseconds> time;
};

struct Hunt {
    uint64_t runs = 0;  // Up to and with the failure, so it is the same at any number of jobs.
    uint64_t distinct_inputs = 0;
    bool distinct_is_exact = true;
    milliseconds time{};
    bool interrupted = false;               // By Ctrl-C.
    std::optional<Counterexample> failure;  // At the lowest failing seed, and confirmed by a plain run alone.
};

// Ctrl-C ends it like running out of time. A hunt that checked nothing is an Error: one with no run, with no output,
// or with a generator that ignores its seed.
Hunt hunt(const StressSetup& setup, const SeedRange& seeds, Context& context);

}  // namespace judge
