// `judge stress`, for people.
#include "report/evidence.hpp"
#include "report/views.hpp"
#include "report/visible.hpp"

namespace judge {
namespace {

constexpr size_t SHOWN_LINES = 20;

std::string extent(const std::string& input) {
    return fmt::format("{} ({})", counted(split(input, '\n').size(), "line"), size_text({std::ssize(input)}));
}

std::string counterexample_text(const Terminal& terminal, const Counterexample& failure, const std::string& picture,
                                const std::string& around) {
    return evidence_text(terminal, failure.result, around, [&](size_t most_lines) {
        if (!terminal.screen()) most_lines = 2 * SHOWN_LINES;
        Words blocks = {block(terminal, "input", failure.input, most_lines)};
        if (!picture.empty()) blocks.push_back(block(terminal, "as a tree", picture, most_lines));
        return blocks;
    });
}

std::string distinct_text(const Hunt& hunt) {
    return (hunt.distinct_is_exact ? "" : "about ") + counted(hunt.distinct_inputs, "distinct input");
}

std::string guesses_text(const Terminal& terminal, const StressReport& report) {
    if (!report.is_inferred || (report.reduction && report.reduction->validated)) return "";
    const std::string dropped = report.dropped_guess.empty()
                                    ? ""
                                    : "        without the samples' guess " + visible(report.dropped_guess) + '\n';
    return fmt::format("{} --input {}\n{}", terminal.styled(TextStyle::yellow, "guessed"),
                       visible(shell_line({report.description})), dropped);
}

std::string suspect_mark(const Terminal& terminal, bool is_suspect) {
    return is_suspect ? terminal.styled(TextStyle::yellow, "suspect") + ' ' : "";
}

std::string doubts_text(const Words& doubts) {
    std::string text;
    for (const std::string& doubt : doubts) text += (text.empty() ? "check   " : "        ") + visible(doubt) + '\n';
    return text;
}

std::string slowest_text(const Terminal& terminal, const StressReport& report) {
    const Slowest& slowest = *report.slowest;
    const std::string outcome =
        is_failure(report.verdict)
            ? one_line(slowest.result.message, LINE_BYTES)
            : fmt::format("no limit broke in {}; the slowest takes {:.0f} ms, {:.0f}% of the limit; at most {}",
                          counted(slowest.runs, "large input"), 1000 * seconds(slowest.result.time),
                          100 * slowest.share, size_text(slowest.most_memory));
    std::string text = fmt::format("{}{}  {}\nshape   {}\n", suspect_mark(terminal, !report.doubts.empty()),
                                   terminal.styled(report.verdict), outcome, visible(slowest.shape));
    if (!slowest.points.empty()) text += fmt::format("{:>12} {:>12}\n", "size", "time");
    for (const auto& [size, time] : slowest.points)
        text += fmt::format("{:12} {:9.1f} ms\n", size, 1000 * seconds(time));
    return text + (slowest.growth.empty() ? "" : "growth  " + slowest.growth + '\n');
}

std::string saved_text(const StressReport& report, const std::string& replay) {
    std::string text = report.saved.empty() ? "" : "saved   " + visible(shown(report.saved)) + '\n';
    if (!report.saved_generated.empty()) {
        text += "        " + visible(shown(report.saved_generated)) + ", the smallest as the generator printed it\n";
    }
    return text + (replay.empty() ? "" : "replay  " + visible(replay) + '\n');
}

}  // namespace

void print_report(Terminal& terminal, const StressReport& report, const std::string& replay) {
    if (report.compile_error) return terminal.print(refusal_text(terminal, report.source, *report.compile_error));
    const Hunt& hunt = report.hunt;
    if (report.slowest)
        return terminal.print(slowest_text(terminal, report) + doubts_text(report.doubts) + saved_text(report, replay) +
                              unchecked_text(terminal, report.unchecked));
    if (!report.reduction) {
        terminal.print(guesses_text(terminal, report) + remark(terminal, "note:", report.backing_off) +
                       unchecked_text(terminal, report.unchecked));
        const std::string stored = hunt.stored_tests > 0 ? counted(hunt.stored_tests, "stored test") + " and " : "";
        return terminal.print(fmt::format("{}  no failure in {}{} from seed {}, at {} a second; {}{}{}\n",
                                          terminal.styled(Verdict::AC), stored, counted(hunt.runs, "run"),
                                          report.first_seed, hunt.distinct_inputs * 1000 / (hunt.time.count() + 1),
                                          distinct_text(hunt), report.checks_output ? "" : "; no output was checked",
                                          dialect_text(report.is_classic)));
    }
    const Reduction& reduction = *report.reduction;
    const Counterexample& first = *hunt.failure;
    const std::string heading =
        fmt::format("{}{} {}: {}\n", suspect_mark(terminal, reduction.is_suspect()), terminal.styled(report.verdict),
                    first.is_stored() ? "from the stored test " + visible(first.result.test.name)
                                      : fmt::format("at seed {}, run {}", first.seed, hunt.runs),
                    one_line(reduction.smallest.result.message, LINE_BYTES));
    std::string text = fmt::format("tried   {}{}\n", distinct_text(hunt), dialect_text(report.is_classic));
    text += fmt::format("shrunk  from {} to {}{}\n", extent(first.input), extent(reduction.smallest.input),
                        reduction.finished ? "" : "; stopped early, as time ran out (--shrink-for) or by Ctrl-C");
    text += guesses_text(terminal, report);
    if (!reduction.validated) {
        text += fmt::format("        {}: check it against the statement, or pass --validator\n",
                            terminal.styled(TextStyle::yellow, "not validated"));
    }
    text += doubts_text(report.doubts) + saved_text(report, replay);
    terminal.print(heading + counterexample_text(terminal, reduction.smallest, report.picture, heading + text) + text);
}

}  // namespace judge
