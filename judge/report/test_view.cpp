#include "report/test_view.hpp"

#include <set>

#include "report/evidence.hpp"
#include "report/visible.hpp"

namespace judge {
namespace {

constexpr size_t WIDEST_NAME = 40, COMPILER_LINES = 40;

std::string summary(const Terminal& terminal, const TestReport& report) {
    const auto count = [&](Verdict verdict) { return std::ranges::count(report.results, verdict, &Result::verdict); };
    std::string asides;
    if (count(Verdict::unjudged) > 0) asides += fmt::format(", {} without an answer", count(Verdict::unjudged));
    if (!report.left_out.empty()) asides += fmt::format(", {} not run", counted(report.left_out.size(), "file"));
    return fmt::format("{}  {} of {} passed{}; at most {}\n", terminal.styled(report.verdict), count(Verdict::AC),
                       counted(report.results.size(), "test"), asides,
                       replaced(joined(split_words(peak_text(report.results)), " "), "ms", "ms and"));
}

// Why a pass may fail elsewhere. Each kind of reason is given once.
std::string notes(const Terminal& terminal, const std::vector<Result>& results) {
    std::set<std::string> kinds;
    std::string text;
    for (const Result& result : results) {
        if (result.verdict != Verdict::AC || result.hint.empty()) continue;
        if (!kinds.insert(result.hint.substr(0, result.hint.find('('))).second) continue;
        text += remark(terminal, "note:", fmt::format("on {} {}", result.test.name, result.hint));
    }
    return text;
}

}  // namespace

TestEvents test_events(Terminal& terminal, bool quiet) {
    const auto width = std::make_shared<size_t>();
    const auto measure = [width](const std::vector<Test>& tests) {
        for (const Test& test : tests) *width = std::clamp(width_of(test.name), *width, WIDEST_NAME);
    };
    const auto print = [&terminal, width, quiet](const Result& result) {
        if (quiet) return;
        const bool explain = result.verdict != Verdict::AC;
        terminal.print(fmt::format(
            "{} {} {}{}\n", terminal.styled(result.verdict, 4), padded(one_line(result.test.name, LINE_BYTES), *width),
            usage_text(result.time, result.memory), explain ? "  " + one_line(result.message, LINE_BYTES) : ""));
    };
    return {.started = measure, .finished = print};
}

std::string result_text(const Terminal& terminal, const Result& result) {
    const Test& test = result.test;
    const bool is_stored = !test.input.native().starts_with((cache_folder() / "").native());
    const std::string files = shown(test.input) + (test.answer.empty() ? "" : ", " + test.answer.filename().string());
    return fmt::format("{} on {} ({}): {}\n{}", terminal.styled(result.verdict), visible(test.name),
                       is_stored ? visible(files) : "generated", one_line(result.message, LINE_BYTES),
                       evidence_text(terminal, result));
}

void print_compile_error(Terminal& terminal, const fs::path& source, const CompileError& error) {
    terminal.print(block(terminal, "compiler", error.what(), COMPILER_LINES) + remark(terminal, "hint:", error.hint));
    terminal.print(fmt::format("{}  {} does not compile\n", terminal.styled(Verdict::CE), visible(shown(source))));
}

void print_report(Terminal& terminal, const TestReport& report) {
    if (report.compile_error) return print_compile_error(terminal, report.source, *report.compile_error);
    std::string text;
    for (const Result& result : report.results) {
        if (result.evidence.input) text += '\n' + result_text(terminal, result);
    }
    if (!report.warnings.empty() && (is_failure(report.verdict) || report.warnings_were_asked_for)) {
        text += '\n' + block(terminal, "compiler warnings", report.warnings,
                             report.warnings_were_asked_for ? COMPILER_LINES : COMPILER_LINES / 4);
    }
    terminal.print(text + '\n' + notes(terminal, report.results) + left_out_text(terminal, report.left_out) +
                   summary(terminal, report));
}

}  // namespace judge
