// Guesses a description from inputs.
#pragma once

#include "input/description.hpp"
#include "input/layout.hpp"

namespace judge {

// A description, and the guess that it does without.
struct Variant {
    Description description;
    std::string dropped;    // Empty for one that keeps every guess.
    bool goes_far = false;  // Beyond the samples' sizes or values, where a right solution's tables may end.
};

// From a statement's few samples. The first keeps to all that they show; each other drops one guess that they may show
// only by chance. Empty if no format fits them.
std::vector<Variant> infer_from_samples(const Words& samples, const std::stop_token& stop,
                                        int64_t effort = USUAL_EFFORT);

// From many of a generator's inputs: every rule that they all keep. With `loose`, only what shrinking needs, for use
// under a validator.
std::optional<Description> learn_from_generated(const Words& inputs, bool loose, const std::stop_token& stop,
                                                int64_t effort = USUAL_EFFORT);

// The cases of an input that is a count and then that many cases. Empty if it does not look so.
Words split_into_cases(const std::string& input, const std::stop_token& stop, int64_t effort = USUAL_EFFORT);

}  // namespace judge
