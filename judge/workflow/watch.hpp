// `judge test --watch`: does something again whenever a file that matters to it changes.
#pragma once

#include "problem/target.hpp"
#include "support/context.hpp"

namespace judge {

// Calls `round` now and after each change to the programs, whatever they are made from, the settings or the tests. A
// round that a change outdates is cancelled. It only ends by throwing Cancelled.
[[noreturn]] void watch(const Selection& selection, const Paths& places,
                        const std::function<void(const Context&)>& round, const Context& context);

}  // namespace judge
