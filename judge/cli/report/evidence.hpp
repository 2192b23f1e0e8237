// The blocks of text that show a bug. All of them are clipped and made visible.
#pragma once

#include "cli/report/terminal.hpp"

namespace judge {

// The longest line shown. A message that a heading cuts at this length is repeated in the evidence.
constexpr size_t LINE_BYTES = 160;

enum class Keep { start, end };

// A title, then at most `most_lines` indented lines.
std::string block(const Terminal& terminal, std::string_view title, std::string_view text, size_t most_lines,
                  Keep keep = Keep::start);

// On a screen, it takes the rows that the text `around` it leaves, and its blocks stand side by side where they fit.
// An `input` takes the place of the result's own.
std::string evidence_text(const Terminal& terminal, const Result& result, std::string_view around = "",
                          std::string_view input = "");

// The input, output, dialogue and stderr. Only a huge one is clipped.
std::string whole_run_text(const Terminal& terminal, const Result& result);

// "main.cpp:12: heap-buffer-overflow"
std::string diagnosis_text(const Diagnosis& diagnosis);

struct Usage {
    std::chrono::microseconds time{};
    Bytes memory;

    double milliseconds() const { return static_cast<double>(time.count()) / 1000; }
    double megabytes() const { return static_cast<double>(memory.count) / MB.count; }
};

// The longest time and the largest memory of any test.
Usage peak_of(const std::vector<Result>& results);

// "  1.2 ms   1.4 MB", always as wide.
std::string usage_text(const Usage& usage);

// "hint: ...", or nothing for an empty text.
std::string remark(const Terminal& terminal, std::string_view label, std::string_view text);

// A remark for each line.
std::string hints_text(const Terminal& terminal, std::string_view label, std::string_view hints);

// What stands before a verdict that rests on a doubtful input.
inline std::string suspect_mark(const Terminal& terminal, bool is_suspect) {
    return is_suspect ? terminal.styled(TextStyle::yellow, "suspect") + ' ' : "";
}

// What a last line ends with.
inline std::string_view dialect_text(bool is_classic) { return is_classic ? "; dialect classic" : ""; }

// A remark for each caveat, and for each reason why files were not run.
std::string notes_text(const Terminal& terminal, const Notes& notes);

// With spaces after it, up to `width` columns.
std::string padded(const std::string& text, size_t width);

// ---- screen.cpp ----

// The rows that a text takes, as its long lines wrap.
size_t height_of(std::string_view text, const Screen& screen);

// As many blocks in a row as fit, in their order.
std::string side_by_side(const Words& blocks, const Screen& screen);

}  // namespace judge
