// The blocks of text that show a bug. All of them are clipped and made visible.
#pragma once

#include "grade/grade.hpp"
#include "report/terminal.hpp"

namespace judge {

// The longest line shown. A message that a heading cuts at this length is repeated in the evidence.
constexpr size_t LINE_BYTES = 160;

enum class Keep { start, end };

// A title, then at most `most_lines` indented lines.
std::string block(const Terminal& terminal, std::string_view title, std::string_view text, size_t most_lines,
                  Keep keep = Keep::start);

std::string evidence_text(const Terminal& terminal, const Graded& graded);

// "main.cpp:12: heap-buffer-overflow"
std::string diagnosis_text(const Diagnosis& diagnosis);

// "  1.2 ms   1.4 MB", always as wide.
std::string usage_text(microseconds time, int64_t memory_kb);

// With spaces after it, up to `width` columns.
std::string padded(const std::string& text, size_t width);

}  // namespace judge
