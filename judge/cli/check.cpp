#include <algorithm>

#include "cli/commands.hpp"
#include "report/check_view.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"

namespace judge {

Exit check_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const fs::path kit = current_kit();
    Words ids = arguments.rest;
    if (!arguments.selection.problem.empty()) ids.push_back(arguments.selection.problem);
    if (ids.empty()) ids = problem_ids(kit);
    if (ids.empty()) fail("{} holds no problem; `judge new ID` adds one", shown(kit / "problems"));

    Exit exit = Exit::ok;
    std::vector<ProblemCheck> checks;
    for (const std::string& id : ids) {
        const ProblemCheck& check = checks.emplace_back(check_problem(kit, id, arguments.selection.flags, context));
        if (!arguments.json) print_check(terminal, check);
        if (check.broken_promises() > 0) exit = std::max(exit, Exit::solution_failed);
        if (!check.could_judge()) exit = Exit::judge_failed;
    }
    if (!arguments.junit.empty()) replace_file(arguments.junit, as_junit(checks));
    arguments.json ? terminal.print(as_json(checks)) : print_check_summary(terminal, checks);
    return exit;
}

}  // namespace judge
