// Finds the first wrong case in an input that is a count and then cases.
#pragma once

#include "grade/grade.hpp"

namespace judge {

// Adds it to a WA's evidence, but only if running the solution on fewer cases proves where each case's output ends, and
// that the case stands alone.
void find_wrong_case(Result& wrong, const Rules& rules, const Program& solution, const Context& context);

}  // namespace judge
