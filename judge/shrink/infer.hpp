// Learns a format from sample inputs.
#pragma once

#include "shrink/format.hpp"

namespace judge {

// The format that fits every sample and explains the most. Nothing if none does. No sample may be empty.
std::optional<Format> infer_format(const Words& samples);

}  // namespace judge
