// `judge test`, for people.
#pragma once

#include "report/terminal.hpp"
#include "workflow/test.hpp"

namespace judge {

// Prints a line for each test as it finishes, unless `quiet`.
TestEvents test_events(Terminal& terminal, bool quiet);

// The failures in full, then one line of summary.
void print_report(Terminal& terminal, const TestReport& report);

void print_compile_error(Terminal& terminal, const fs::path& source, const CompileError& error);

// A heading and the evidence for one test.
std::string result_text(const Terminal& terminal, const Result& result);

}  // namespace judge
