// Writes inputs that fit a description.
#pragma once

#include "input/style.hpp"

namespace judge {

struct Written {
    std::string text;
    Reach reach{.size = 0, .magnitude = 0};  // Its largest size, and its largest other value.
};

// The same style and seed give the same input. It is an Error if none can be found, or if it would be over 128 MB.
Written write_input(const Description& description, const Style& style, uint64_t seed,
                    const std::stop_token& stop = {});

// One of a hunt's inputs. Sizes start tiny and grow over each hundred seeds; a few seeds go as far as `most` allows.
Written input_for_seed(const Description& description, uint64_t seed, Reach most, uint64_t attempt = 0);

}  // namespace judge
