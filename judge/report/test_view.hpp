// `judge test`, for people.
#pragma once

#include "report/terminal.hpp"
#include "workflow/run.hpp"
#include "workflow/test.hpp"

namespace judge {

enum class Detail { none, lines, everything };

// Prints each test as it finishes. With everything, the settings and the compile command come first.
TestEvents test_events(Terminal& terminal, const Target& target, Detail detail);

// Time, memory and how it ended, on stderr.
void print_report(Terminal& terminal, const RunReport& report);

// The failures in full, then one line of summary.
void print_report(Terminal& terminal, const TestReport& report);

std::string compile_error_text(const Terminal& terminal, const Path& source, const CompileError& error);

// A heading and the evidence for one test.
std::string result_text(const Terminal& terminal, const Result& result);

}  // namespace judge
