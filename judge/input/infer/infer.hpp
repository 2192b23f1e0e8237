// Guesses a description from inputs.
#pragma once

#include "input/infer/layout.hpp"
#include "input/language/description.hpp"

namespace judge {

// An inferred description, and the guess that it drops.
struct Variant {
    Description description;
    std::string dropped;              // Empty for one that keeps every guess.
    bool exceeds_samples = false;     // True if sizes or values exceed the samples'.
    std::optional<Description> rule;  // If it drops a single rule: a description that has only that rule.
};

// Returns descriptions for a statement's few samples, the nearest to them first. The first keeps all that the samples
// show, and the others drop what they may show only by chance. With `is_validated`, the last ones also drop what is
// likely true. Returns none if no format fits the samples.
std::vector<Variant> infer_from_samples(const Words& samples, bool is_validated, const std::stop_token& stop,
                                        int64_t effort = USUAL_EFFORT);

// Returns the index of the first variant that the input fits, or else the number of variants.
size_t nearest_variant(const std::string& input, const std::vector<Variant>& variants);

// Returns a description with every rule that all of many inputs keep, such as a generator's. With `loose`, it has only
// the rules that shrinking needs, for use under a validator.
std::optional<Description> learn_from_generated(const Words& inputs, bool loose, const std::stop_token& stop,
                                                int64_t effort = USUAL_EFFORT);

// ---- layout.cpp: a guess at an input's cases, which only runs of a solution can confirm ----

// The first is for an input that starts with their number, and the others for cases that go on until its end.
enum class CaseSplit { by_count, by_blank_lines, by_format };

struct Cases {
    Words texts;  // The text of each case, with the blank lines before it.
    bool is_counted = false;
    std::string closing;  // A last line such as "0 0".

    // Returns a whole input that has only the cases [begin, end).
    std::string input_of(size_t begin, size_t end) const;
};

// Returns no cases if the input cannot be split in this way.
Cases split_into_cases(const std::string& input, CaseSplit split_by, const std::stop_token& stop,
                       int64_t effort = USUAL_EFFORT);

}  // namespace judge
