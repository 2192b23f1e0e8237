#include <algorithm>

#include "cli/commands.hpp"
#include "problem/door.hpp"
#include "report/check_view.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/tables.hpp"

namespace judge {

Exit check_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    Words names = arguments.rest;
    if (!arguments.selection.problem.empty()) names.push_back(arguments.selection.problem);

    const OutputFile junit(arguments.junit, Output::junit);
    Exit exit = Exit::ok;
    std::vector<ProblemCheck> checks;
    for (const std::string& name : problems_to_check(names)) {
        const ProblemCheck& check =
            checks.emplace_back(check_problem(name, arguments.selection.flags, arguments.matrix, context));
        if (!arguments.json) print_check(terminal, check);
        if (!arguments.json && arguments.matrix && check.could_judge()) terminal.print(matrix_text(terminal, check));
        if (check.broken_promises() > 0) exit = std::max(exit, Exit::solution_failed);
        if (!check.could_judge()) exit = Exit::judge_failed;
    }
    if (!arguments.junit.empty()) junit.write(as_junit(checks));
    arguments.json ? terminal.print(as_json(checks)) : print_check_summary(terminal, checks);
    return exit;
}

}  // namespace judge
