// `judge test --watch`: does something again whenever a file that matters to it changes.
#pragma once

#include <functional>

#include "workflow/target.hpp"

namespace judge {

// Calls `round` now and after each change to the sources, their local headers, the settings or the tests. A round
// that a change outdates is cancelled. It only ends by throwing Cancelled.
[[noreturn]] void watch(const Selection& selection, const std::vector<fs::path>& places,
                        const std::function<void()>& round);

}  // namespace judge
