#include "workflow/run.hpp"
#include "cli/commands.hpp"
#include "report/test_view.hpp"

namespace judge {

Exit run_command(const Arguments& arguments, Terminal& terminal, const Context& context) try {
    if (arguments.rest.size() > 1) fail("name one input at most; see `judge run --help`");
    const Target target = resolve(arguments.selection);
    const std::string input = arguments.rest.empty() ? "" : arguments.rest[0];
    if (arguments.gdb) {
        const int code = run_in_gdb(target, input, context);
        if (context.stop.stop_requested()) context.forgive_interrupt();  // That Ctrl-C was for gdb.
        return code == 0 ? Exit::ok : Exit::solution_failed;
    }
    const RunReport report = run_once(target, input, context);
    print_report(terminal, report);
    return report.succeeded ? Exit::ok : Exit::solution_failed;
} catch (const CompileError& error) {
    terminal.print_aside(compile_error_text(terminal, arguments.selection.target, error));
    return Exit::solution_failed;
}

}  // namespace judge
