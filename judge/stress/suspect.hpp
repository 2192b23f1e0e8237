// Helps the user to read a failing input, and to judge whether it is legal.
#pragma once

#include "stress/source.hpp"

namespace judge {

// The trees in it, by the given description or else by its own look. Empty if there are none.
std::string picture_of(const std::string& input, const StressSetup& setup, const std::stop_token& stop);

// The guesses and the unread sentences of the target's statement.toml, and how to settle them.
Words doubts_of_page(const Target& target);

// What to check against the statement, for a failure that only a guess calls legal: as it was found, and shrunk.
Words doubts_about(const Counterexample& found, const Counterexample& shrunk, const StressSetup& setup);

}  // namespace judge
