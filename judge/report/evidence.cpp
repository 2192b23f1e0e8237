#include "report/evidence.hpp"

#include "report/visible.hpp"
#include "suite/suite.hpp"

namespace judge {
namespace {

constexpr std::string_view DIALOGUE_TITLE = "dialogue (> solution, < interactor)";
constexpr size_t ALL_LINES = SIZE_MAX, SHORT_LINES = 20, STDERR_LINES = 15;
constexpr Bytes SHORT_INPUT = 2 * KB;

std::string title_line(const Terminal& terminal, std::string_view title) {
    return "  " + terminal.styled(TextStyle::bold, title) + '\n';
}

std::string preview_block(const Terminal& terminal, std::string_view title, const Preview& preview,
                          size_t most_lines = SHORT_LINES) {
    return block(terminal,
                 preview.is_whole() ? std::string(title)
                                    : fmt::format("{} (the start of {})", title, size_text(preview.whole_size)),
                 preview.text, most_lines);
}

std::string excerpt_block(const Terminal& terminal, std::string_view title, const Excerpt& excerpt, TextStyle style) {
    std::string text = title_line(terminal, title);
    const size_t digits = std::to_string(excerpt.lines.back().number).size();
    const auto gutter = [&](const std::string& label) {
        return terminal.styled(TextStyle::dim, fmt::format("    {:>{}} | ", label, digits));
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
    const auto aside = [&](std::string_view words) { return "    " + terminal.styled(TextStyle::dim, words) + '\n'; };
    const std::string rest = count < lines.size() ? aside("... " + counted(lines.size() - count, "more line")) : "";
    std::string body = lines.empty() ? aside("(empty)") : "";
    for (size_t i = first; i < first + count; ++i)
        body += "    " + one_line(lines[i], most_lines == ALL_LINES ? SIZE_MAX : LINE_BYTES) + '\n';
    return title_line(terminal, title) + (keep == Keep::end ? rest + body : body + rest);
}

std::string diagnosis_text(const Diagnosis& diagnosis) {
    if (diagnosis.file.empty()) return diagnosis.cause;
    return fmt::format("{}:{}: {}", shown(diagnosis.file), diagnosis.line, diagnosis.cause);
}

std::string evidence_text(const Terminal& terminal, const Result& result) {
    const Evidence& evidence = result.evidence;
    std::string text;
    if (contains(result.message, "\n") || result.message.size() > LINE_BYTES) {
        text += block(terminal, "message", result.message, SHORT_LINES);
    }
    if (const auto& input = evidence.input) {
        text += input->whole_size <= SHORT_INPUT
                    ? preview_block(terminal, "input", *input)
                    : title_line(terminal, fmt::format("input ({}, not shown)", size_text(input->whole_size)));
    }
    if (evidence.expected) text += excerpt_block(terminal, "expected", *evidence.expected, TextStyle::green);
    if (evidence.actual) text += excerpt_block(terminal, "actual", *evidence.actual, TextStyle::red);
    if (evidence.answer) text += preview_block(terminal, "expected", *evidence.answer);
    const bool only_output_counts = result.verdict == Verdict::WA || result.verdict == Verdict::unjudged;
    if (evidence.output && !evidence.actual && (!evidence.output->text.empty() || only_output_counts)) {
        text += preview_block(terminal, evidence.answer ? "actual" : "output", *evidence.output);
    }
    if (const auto& wrong = evidence.wrong_case) {
        text += block(terminal, fmt::format("case {} of {} is the first wrong one", wrong->number, wrong->of),
                      wrong->input, SHORT_LINES);
        text += block(terminal, "its expected output", wrong->expected, SHORT_LINES) +
                block(terminal, "its actual output", wrong->actual, SHORT_LINES);
        if (wrong->is_right_alone)
            text +=
                remark(terminal, "  hint:", "it is right when run alone; look for state left over from earlier cases");
    }
    if (!evidence.dialogue.empty()) {
        text += block(terminal, DIALOGUE_TITLE, evidence.dialogue, 12, Keep::end);
    }
    // A sanitizer's report is said in short below; what the solution itself wrote comes before it.
    std::string_view errors = evidence.errors;
    if (evidence.diagnosis && evidence.diagnosis->by_sanitizers)
        errors = errors.substr(0, std::min(errors.find("==========="), errors.find("    #0 ")));
    if (!trimmed(errors).empty()) text += block(terminal, "stderr", errors, STDERR_LINES, Keep::end);
    if (const auto& diagnosis = evidence.diagnosis) {
        text += title_line(terminal, diagnosis->by_sanitizers ? "under sanitizers" : "crashed at");
        text += "    " + terminal.styled(TextStyle::red, one_line(diagnosis_text(*diagnosis), 2 * LINE_BYTES)) + '\n';
        if (diagnosis->line > 0)
            text += fmt::format("    {} | {}\n", diagnosis->line, one_line(diagnosis->code, LINE_BYTES));
    }
    return text + remark(terminal, "  hint:", result.hint);
}

std::string whole_run_text(const Terminal& terminal, const Evidence& evidence) {
    std::string text;
    if (evidence.input) text += preview_block(terminal, "input", *evidence.input, ALL_LINES);
    if (evidence.output) text += preview_block(terminal, "output", *evidence.output, ALL_LINES);
    if (!evidence.dialogue.empty()) text += block(terminal, DIALOGUE_TITLE, evidence.dialogue, ALL_LINES);
    if (!evidence.errors.empty()) text += block(terminal, "stderr", evidence.errors, ALL_LINES);
    return text;
}

Usage peak_of(const std::vector<Result>& results) {
    Usage peak;
    for (const Result& result : results)
        peak = {std::max(peak.time, result.time), std::max(peak.memory, result.memory)};
    return peak;
}

std::string usage_text(const Usage& usage) {
    return fmt::format("{:7.1f} ms {:6.1f} MB", usage.milliseconds(), usage.megabytes());
}

std::string remark(const Terminal& terminal, std::string_view label, std::string_view text) {
    return text.empty()
               ? ""
               : fmt::format("{} {}\n", terminal.styled(TextStyle::yellow, label), one_line(text, 4 * LINE_BYTES));
}

std::string left_out_text(const Terminal& terminal, const std::vector<LeftOut>& left_out) {
    std::string text;
    for (const std::string& line : in_words(left_out)) text += remark(terminal, "not run:", line);
    return text;
}

std::string unchecked_text(const Terminal& terminal, const Words& unchecked) {
    std::string text;
    for (const std::string& sentence : unchecked) text += remark(terminal, "note:", sentence);
    return text;
}

std::string padded(const std::string& text, size_t width) {
    return text + std::string(width - std::min(width, width_of(text)), ' ');
}

}  // namespace judge
