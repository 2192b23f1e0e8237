// `judge rank`: many sources on one problem, best first.
#pragma once

#include "grade/entries.hpp"
#include "problem/target.hpp"

namespace judge {

struct Ranking {
    Words tests;
    std::vector<Entry> rows;  // One that could not be judged has the verdict `unjudged`, and a message.
    std::vector<LeftOut> left_out;
    Words unchecked;
};

// Without points, a row's score is the number of tests that it passed.
inline double score_of(const Entry& row) { return row.score ? row.score->points : static_cast<double>(row.passed()); }

// On the tests of the selection's problem, or else on those in `tests`.
Ranking rank(const Words& sources, const Selection& selection, const Path& tests, const Context& context);

}  // namespace judge
