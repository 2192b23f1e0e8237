// The first half of a stress test: seed after seed, on all cores, until one fails.
#pragma once

#include "workflow/lab.hpp"

namespace judge {

struct Range {
    uint64_t first_seed = 0;
    uint64_t runs = UINT64_MAX;
    std::optional<milliseconds> time;
};

struct Hunt {
    uint64_t runs = 0;  // Up to and with the failure, so it is the same at any number of jobs.
    milliseconds time{};
    std::optional<Specimen> failure;  // At the lowest failing seed, and confirmed by an ordinary run alone.
};

// Ctrl-C ends it like running out of time. A generator that ignores its seed is an Error.
Hunt hunt(const Experiment& experiment, const Range& range, const Events& events);

// Runs a suspect as `judge test` would, a few times if it seems to pass. Nothing if it never fails.
std::optional<Specimen> confirm(const Experiment& experiment, uint64_t seed, const std::string& input);

}  // namespace judge
