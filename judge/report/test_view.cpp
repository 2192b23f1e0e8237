#include "report/test_view.hpp"

#include <algorithm>

#include "report/evidence.hpp"
#include "report/visible.hpp"

namespace judge {
namespace {

constexpr size_t WIDEST_NAME = 40, COMPILER_LINES = 40;

std::string summary(const Terminal& terminal, const TestReport& report) {
    size_t passed = 0, unjudged = 0;
    for (const auto& [test, graded] : report.results) {
        passed += graded.verdict == Verdict::AC ? 1 : 0;
        unjudged += graded.verdict == Verdict::unjudged ? 1 : 0;
    }
    const auto [slowest, largest_kb] = peak_of(report.results);
    return fmt::format("{}  {} of {} passed{}; at most {}\n", terminal.styled(report.verdict), passed,
                       counted(report.results.size(), "test"),
                       unjudged > 0 ? fmt::format(", {} without an answer", unjudged) : "",
                       replaced(joined(split_words(usage_text(slowest, largest_kb)), " "), "ms", "ms and"));
}

}  // namespace

TestEvents test_events(Terminal& terminal, bool quiet) {
    const auto width = std::make_shared<size_t>();
    const auto measure = [width](const std::vector<Test>& tests) {
        for (const Test& test : tests) *width = std::clamp(width_of(test.name), *width, WIDEST_NAME);
    };
    const auto print = [&terminal, width, quiet](const TestResult& result) {
        if (quiet) return;
        const Graded& graded = result.graded;
        const bool explain = graded.verdict != Verdict::AC;
        terminal.print(fmt::format(
            "{} {} {}{}\n", terminal.styled(graded.verdict, 4), padded(one_line(result.test.name, LINE_BYTES), *width),
            usage_text(graded.time, graded.memory_kb), explain ? "  " + one_line(graded.message, LINE_BYTES) : ""));
    };
    return {terminal.events(), measure, print};
}

std::string result_text(const Terminal& terminal, const TestResult& result) {
    const Test& test = result.test;
    const bool is_stored = !test.input.native().starts_with((cache_folder() / "").native());
    const std::string files = shown(test.input) + (test.answer.empty() ? "" : ", " + test.answer.filename().string());
    return fmt::format("{} on {} ({}): {}\n{}", terminal.styled(result.graded.verdict), visible(test.name),
                       is_stored ? visible(files) : "generated", one_line(result.graded.message, LINE_BYTES),
                       evidence_text(terminal, result.graded));
}

void print_compile_error(Terminal& terminal, const fs::path& source, const std::string& message) {
    terminal.print(block(terminal, "compiler", message, COMPILER_LINES));
    terminal.print(fmt::format("{}  {} does not compile\n", terminal.styled(Verdict::CE), visible(shown(source))));
}

void print_report(Terminal& terminal, const TestReport& report) {
    if (report.verdict == Verdict::CE) return print_compile_error(terminal, report.source, report.compiler_message);
    std::string text;
    for (const TestResult& result : report.results) {
        if (result.graded.evidence.input) text += '\n' + result_text(terminal, result);
    }
    if (is_failure(report.verdict) && !report.compiler_message.empty()) {
        text += '\n' + block(terminal, "compiler warnings", report.compiler_message, COMPILER_LINES / 4);
    }
    const auto loose = std::ranges::find_if(report.results, [](const TestResult& r) { return r.graded.loose_layout; });
    if (loose != report.results.end()) {
        text += fmt::format(
            "\n{} on {} the whitespace differs from the answer's, which stricter judges would not "
            "accept; --compare exact shows where\n",
            terminal.styled(Style::yellow, "note:"), visible(loose->test.name));
    }
    terminal.print(text + '\n' + summary(terminal, report));
}

}  // namespace judge
