// Works out a time limit that a package leaves to the speed of its own solutions.
#pragma once

#include "grade/entries.hpp"
#include "problem/target.hpp"

namespace judge {

bool needs_timing(const Target& target);

// Sets the target's time limit, if it needs one. The measurement is cached. With `measured`, those solutions are run
// even so, and it receives how they did.
void settle_time_limit(Target& target, const Context& context, std::vector<Entry>* measured = nullptr);

}  // namespace judge
