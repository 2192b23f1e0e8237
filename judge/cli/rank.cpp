#include "cli/commands.hpp"
#include "report/json.hpp"
#include "report/tables.hpp"

namespace judge {

Exit rank_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    if (!arguments.output.empty() && language_of(arguments.output) != nullptr)
        fail("--csv: {} is a source; name another file", arguments.output);
    const Ranking ranking = rank(arguments.rest, arguments.selection, arguments.tests, context);
    terminal.print(arguments.json ? as_json(ranking) : ranking_text(terminal, ranking));
    if (!arguments.output.empty()) replace_file(arguments.output, as_csv(ranking));
    Exit exit = Exit::ok;
    for (const Entry& row : ranking.rows) {
        if (row.verdict != Verdict::unjudged) continue;
        terminal.error(fmt::format("{} was not judged: {}", row.promise.name, row.message));
        exit = Exit::judge_failed;
    }
    return exit;
}

}  // namespace judge
