#include "cli/commands.hpp"
#include "problem/door.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/test_view.hpp"
#include "testgen/timing.hpp"
#include "testgen/unchecked.hpp"
#include "workflow/watch.hpp"

namespace judge {
namespace {

Exit test_once(const Arguments& arguments, const Paths& places, Terminal& terminal, const Context& context) {
    Target target = resolve(arguments.selection);
    const OutputFile junit(arguments.junit, Output::junit,
                           arguments.junit.empty() ? Paths{} : files_behind(target, places));
    if (arguments.target_was_chosen) append(target.unchecked, sources_passed_over(target.source, places));
    settle_time_limit(target, context);
    const Detail detail = arguments.json ? Detail::none : arguments.verbose ? Detail::everything : Detail::lines;
    const TestChoice choice{.places = places, .names = arguments.only, .only_failed = arguments.only_failed};
    const TestReport report =
        run_tests(target, choice, arguments.verbose, test_events(terminal, target, detail), context);
    if (!arguments.json) print_report(terminal, report);
    if (!arguments.junit.empty()) junit.write(as_junit(report));
    if (arguments.json) terminal.print(as_json(report));
    if (report.verdict != Verdict::unjudged) return is_failure(report.verdict) ? Exit::solution_failed : Exit::ok;
    if (!target.settings.referees.checker.empty() && !report.results.empty()) {
        terminal.error("nothing was judged: " + report.results[0].message);
        return Exit::judge_failed;
    }
    terminal.error(
        "no input has an answer, so nothing was judged; put X.out beside X.in, or keep the output with `judge accept`");
    return Exit::judge_failed;
}

}  // namespace

Exit test_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const Paths places(arguments.rest.begin(), arguments.rest.end());
    if (!arguments.watch) return test_once(arguments, places, terminal, context);
    if (arguments.json) fail("--json prints one document, so it cannot go with --watch");
    resolve(arguments.selection);  // A mistyped target or flag will not mend itself.
    watch(
        arguments.selection, places,
        [&](const Context& round) {
            terminal.clear_screen();
            try {
                test_once(arguments, places, terminal, round);
            } catch (const std::runtime_error& error) {
                terminal.error(error.what());
            }
            throw_if_stopped(round.stop);
            terminal.print(terminal.styled(Style::dim, "watching for changes; Ctrl-C stops") + '\n');
        },
        context);
}

}  // namespace judge
