#include "cli/commands.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/test_view.hpp"

namespace judge {

Exit test_command(const Arguments& arguments, Terminal& terminal) {
    const std::vector<fs::path> places(arguments.rest.begin(), arguments.rest.end());
    const TestReport report = run_tests(resolve(arguments.selection), places, test_events(terminal, arguments.json));
    if (!arguments.json) print_report(terminal, report);
    if (!arguments.junit.empty()) replace_file(arguments.junit, as_junit(report));
    if (arguments.json) terminal.print(as_json(report));
    if (report.verdict != Verdict::unjudged) return is_failure(report.verdict) ? Exit::solution_failed : Exit::ok;
    terminal.error("no input has an answer, so nothing was judged; put X.out beside X.in");
    return Exit::judge_failed;
}

}  // namespace judge
