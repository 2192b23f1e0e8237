// The built-in comparison. It streams, so its memory does not grow with the files or with their tokens.
#pragma once

#include "grade/verdict.hpp"
#include "problem/options.hpp"

namespace judge {

struct Difference {
    int64_t expected_offset = 0, actual_offset = 0;  // Of the first byte that differs.
    std::string description;                         // expected "3", found "4"
};

struct Compared {
    Verdict verdict = Verdict::AC;         // AC, WA or PE.
    std::optional<Difference> difference;  // With AC: a difference in layout that `tokens` let pass.
};

// A wrong token anywhere outranks a wrong layout. An answer that lacks its last newline does not say whether there
// should be one, so both pass.
Compared compare(const File& expected, const File& actual, const Comparison& comparison);

}  // namespace judge
