// `judge check`, for people.
#pragma once

#include "report/terminal.hpp"
#include "workflow/check.hpp"

namespace judge {

// A table of solutions against their promises, then whatever went wrong.
void print_check(Terminal& terminal, const ProblemCheck& check);

void print_check_summary(Terminal& terminal, const std::vector<ProblemCheck>& checks);

}  // namespace judge
