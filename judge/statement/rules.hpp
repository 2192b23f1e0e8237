// Reads the bounds, the letters and the promises that sentences state.
#pragma once

#include "statement/proposal.hpp"

namespace judge::statement {

struct Prose {
    Sentences input, constraints, legend;  // The legend serves only for what the others leave open.
};

// Proposes each rule that it finds. Returns the sentences with a promise or a bound that did not become one.
Words read_rules(const Prose& prose, Proposal& proposal, Words& guesses);

}  // namespace judge::statement
