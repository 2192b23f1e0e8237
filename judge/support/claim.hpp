// How judges and threads that share the cache take turns.
#pragma once

#include <stop_token>

#include "support/file.hpp"

namespace judge {

enum class Claim { shared, alone };

// Makes a folder of the cache, and waits for a lock on it, which lasts as long as the descriptor.
[[nodiscard]] Descriptor claim(const Path& folder, Claim kind, const std::stop_token& stop);

}  // namespace judge
