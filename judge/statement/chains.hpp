// Finds the inequalities in a sentence.
#pragma once

#include "statement/tokens.hpp"

namespace judge::statement {

// As in "1 <= a, b < n". The dots of "a_1 < ... < a_n" are left out.
struct Chain {
    size_t begin = 0, end = 0;
    std::vector<std::vector<Phrase>> sides;
    Words signs;
};

std::vector<Chain> chains_in(const Tokens& tokens);

}  // namespace judge::statement
