#include "report/evidence.hpp"

#include <algorithm>

#include "report/visible.hpp"

namespace judge {
namespace {

constexpr size_t SHORT_LINES = 20, STDERR_LINES = 15;
constexpr int64_t SHORT_INPUT_BYTES = 2 * KB;

std::string title_line(const Terminal& terminal, std::string_view title) {
    return "  " + terminal.styled(Style::bold, title) + '\n';
}

std::string sample_block(const Terminal& terminal, std::string_view title, const Sample& sample) {
    const bool whole = sample.whole_bytes == std::ssize(sample.text);
    return block(terminal,
                 whole ? std::string(title) : fmt::format("{} (the start of {})", title, size_text(sample.whole_bytes)),
                 sample.text, SHORT_LINES);
}

std::string excerpt_block(const Terminal& terminal, std::string_view title, const Excerpt& excerpt, Style style) {
    std::string text = title_line(terminal, title);
    const size_t digits = std::to_string(excerpt.lines.back().number).size();
    const auto gutter = [&](const std::string& label) {
        return terminal.styled(Style::dim, fmt::format("    {:>{}} | ", label, digits));
    };
    for (const auto& [number, line] : excerpt.lines) {
        text += gutter(std::to_string(number));
        if (number != excerpt.line) {
            text += visible(line) + '\n';
            continue;
        }
        const std::string before = visible(line.substr(0, excerpt.mark));
        text += before + terminal.styled(style, visible(line.substr(excerpt.mark))) + '\n';
        text += gutter("") + std::string(width_of(before), ' ') + terminal.styled(style, "^") + '\n';
    }
    return text;
}

}  // namespace

std::string block(const Terminal& terminal, std::string_view title, std::string_view text, size_t most_lines,
                  Keep keep) {
    const auto lines = split(text, '\n');
    const size_t count = std::min(lines.size(), most_lines), first = keep == Keep::end ? lines.size() - count : 0;
    const auto aside = [&](std::string_view words) { return "    " + terminal.styled(Style::dim, words) + '\n'; };
    const std::string rest = count < lines.size() ? aside("... " + counted(lines.size() - count, "more line")) : "";
    std::string body = lines.empty() ? aside("(empty)") : "";
    for (size_t i = first; i < first + count; ++i) body += "    " + one_line(lines[i], LINE_BYTES) + '\n';
    return title_line(terminal, title) + (keep == Keep::end ? rest + body : body + rest);
}

std::string diagnosis_text(const Diagnosis& diagnosis) {
    if (diagnosis.file.empty()) return diagnosis.cause;
    return fmt::format("{}:{}: {}", shown(diagnosis.file), diagnosis.line, diagnosis.cause);
}

std::string evidence_text(const Terminal& terminal, const Graded& graded) {
    const Evidence& evidence = graded.evidence;
    std::string text;
    if (contains(graded.message, "\n") || graded.message.size() > LINE_BYTES) {
        text += block(terminal, "message", graded.message, SHORT_LINES);
    }
    if (evidence.input && evidence.input->whole_bytes <= SHORT_INPUT_BYTES) {
        text += sample_block(terminal, "input", *evidence.input);
    }
    if (evidence.expected) text += excerpt_block(terminal, "expected", *evidence.expected, Style::green);
    if (evidence.actual) text += excerpt_block(terminal, "actual", *evidence.actual, Style::red);
    if (evidence.answer) text += sample_block(terminal, "expected", *evidence.answer);
    const bool only_output_counts = graded.verdict == Verdict::WA || graded.verdict == Verdict::unjudged;
    if (evidence.output && (evidence.output->whole_bytes > 0 || only_output_counts)) {
        text += sample_block(terminal, evidence.answer ? "actual" : "output", *evidence.output);
    }
    if (!evidence.dialogue.empty()) {
        text += block(terminal, "dialogue (> solution, < interactor)", evidence.dialogue, 12, Keep::end);
    }
    // A sanitizer's report is said in short below; what the solution itself wrote comes before it.
    std::string_view errors = evidence.errors;
    if (evidence.diagnosis) errors = errors.substr(0, std::min(errors.find("==========="), errors.find("    #0 ")));
    if (!trimmed(errors).empty()) text += block(terminal, "stderr", errors, STDERR_LINES, Keep::end);
    if (const auto& diagnosis = evidence.diagnosis) {
        text += title_line(terminal, "under sanitizers");
        text += "    " + terminal.styled(Style::red, one_line(diagnosis_text(*diagnosis), 2 * LINE_BYTES)) + '\n';
        if (diagnosis->line > 0)
            text += fmt::format("    {} | {}\n", diagnosis->line, one_line(diagnosis->code, LINE_BYTES));
    }
    return text;
}

std::string usage_text(microseconds time, int64_t memory_kb) {
    return fmt::format("{:7.1f} ms {:6.1f} MB", static_cast<double>(time.count()) / 1000,
                       static_cast<double>(memory_kb) / KB);
}

std::string padded(const std::string& text, size_t width) {
    return text + std::string(width - std::min(width, width_of(text)), ' ');
}

}  // namespace judge
