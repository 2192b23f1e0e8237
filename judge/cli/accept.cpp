#include "workflow/accept.hpp"
#include "cli/commands.hpp"
#include "report/kit_view.hpp"
#include "report/test_view.hpp"

namespace judge {

Exit accept_command(const Arguments& arguments, Terminal& terminal, const Context& context) try {
    const auto [written, refused] = accept_outputs(resolve(arguments.selection), arguments.rest, context);
    print_paths(terminal, written);
    for (const Result& result : refused) terminal.print("not accepted: " + result_text(terminal, result));
    if (written.empty() && refused.empty())
        terminal.print_aside("no test lacks an answer; name one to replace its answer\n");
    return refused.empty() ? Exit::ok : Exit::solution_failed;
} catch (const CompileError& error) {
    terminal.print(compile_error_text(terminal, arguments.selection.target, error));
    return Exit::solution_failed;
}

}  // namespace judge
