// Learns a format from sample inputs.
#pragma once

#include "input/format.hpp"
#include "support/error.hpp"

namespace judge {

// The format that fits every sample and explains the most. Nothing if none does. No sample may be empty.
std::optional<Format> infer_format(const Words& samples, const std::stop_token& stop);

}  // namespace judge
