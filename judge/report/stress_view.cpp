#include "report/stress_view.hpp"

#include "report/evidence.hpp"
#include "report/test_view.hpp"
#include "report/visible.hpp"

namespace judge {
namespace {

constexpr size_t SHOWN_LINES = 20;

std::string extent(const std::string& input) {
    return fmt::format("{} ({})", counted(split(input, '\n').size(), "line"), size_text({std::ssize(input)}));
}

std::string counterexample_text(const Terminal& terminal, const Counterexample& failure) {
    Result rest = failure.result;
    rest.evidence.input.reset();
    return block(terminal, "input", failure.input, 2 * SHOWN_LINES) + evidence_text(terminal, rest);
}

std::string distinct_text(const Hunt& hunt) {
    return (hunt.distinct_is_exact ? "" : "about ") + counted(hunt.distinct_inputs, "distinct input");
}

}  // namespace

void print_report(Terminal& terminal, const StressReport& report, const std::string& replay) {
    if (report.compile_error) return terminal.print(compile_error_text(terminal, report.source, *report.compile_error));
    const Hunt& hunt = report.hunt;
    if (!report.reduction) {
        return terminal.print(fmt::format("{}  no failure in {} from seed {}, at {} a second; {}{}\n",
                                          terminal.styled(Verdict::AC), counted(hunt.runs, "run"), report.first_seed,
                                          hunt.runs * 1000 / (hunt.time.count() + 1), distinct_text(hunt),
                                          report.checks_output ? "" : "; no output was checked"));
    }
    const Reduction& reduction = *report.reduction;
    std::string text = fmt::format("{} at seed {}, run {}: {}\n", terminal.styled(report.verdict), hunt.failure->seed,
                                   hunt.runs, one_line(reduction.smallest.result.message, LINE_BYTES));
    text += counterexample_text(terminal, reduction.smallest);
    text += fmt::format("tried   {}\n", distinct_text(hunt));
    text += fmt::format("shrunk  from {} to {}{}\n", extent(hunt.failure->input), extent(reduction.smallest.input),
                        reduction.finished ? "" : "; stopped early, as time ran out (--shrink-for) or by Ctrl-C");
    if (!reduction.validated) {
        text += fmt::format("        {}: check it against the statement, or pass --validator\n",
                            terminal.styled(Style::yellow, "not validated"));
    }
    if (!report.saved.empty()) text += "saved   " + visible(shown(report.saved)) + '\n';
    if (!report.saved_generated.empty()) {
        text += "        " + visible(shown(report.saved_generated)) + ", the smallest as the generator printed it\n";
    }
    terminal.print(text + "replay  " + visible(replay) + '\n');
}

}  // namespace judge
