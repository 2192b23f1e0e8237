// `judge stress`, for people.
#pragma once

#include "report/terminal.hpp"
#include "workflow/stress.hpp"

namespace judge {

// `replay` is a command that runs the failure again.
void print_report(Terminal& terminal, const StressReport& report, const std::string& replay);

}  // namespace judge
