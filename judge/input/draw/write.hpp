// Writes inputs that fit a description.
#pragma once

#include "input/draw/style.hpp"

namespace judge {

struct DrawnInput {
    std::string text;
    Reach reach{.size = 0, .magnitude = 0};
    std::string shortfall;  // Such as "n is only 702, not 1000", if the sizes of the style did not fit the rules.
};

// The same style and seed give the same input. Throws an Error if none is found, or if it would be over 128 MB.
DrawnInput write_input(const Description& description, const Style& style, uint64_t seed,
                       const std::stop_token& stop = {});

// The same for a style whose sizes matter. If they do not fit the rules, it looks for the largest that do.
DrawnInput write_large_input(const Description& description, const Style& style, uint64_t seed,
                             const std::stop_token& stop = {});

// Writes an input for a hunt. Sizes start tiny and grow over each hundred seeds; a few seeds go as far as `most`.
DrawnInput input_for_seed(const Description& description, uint64_t seed, Reach most, uint64_t attempt = 0);

// Writes an input in an unusual style, with sizes up to `size`.
DrawnInput unusual_input(const Description& description, uint64_t seed, Reach most, int64_t size);

// The same with values from their whole ranges, for when the small inputs are used up.
DrawnInput wide_input(const Description& description, uint64_t seed, Reach most, int64_t size);

// ---- change.cpp: changes with no format, so the result may be invalid ----

// Makes one random change, which may copy tokens, letters or lines from the input itself or from `other`. When it adds
// or removes something, it usually also changes an earlier number that seems to be the count.
std::string changed(const std::string& input, const std::string& other, Random& random);

}  // namespace judge
