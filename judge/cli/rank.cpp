#include "cli/commands.hpp"
#include "problem/door.hpp"
#include "report/json.hpp"
#include "report/tables.hpp"

namespace judge {

Exit rank_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    Paths in_use(arguments.rest.begin(), arguments.rest.end());
    in_use.emplace_back(arguments.tests);
    const OutputFile csv(arguments.output, Output::csv, in_use);
    const Ranking ranking = rank(arguments.rest, arguments.selection, arguments.tests, context);
    terminal.print(arguments.json ? as_json(ranking) : ranking_text(terminal, ranking));
    if (!arguments.output.empty()) csv.write(as_csv(ranking));
    Exit exit = Exit::ok;
    for (const Entry& row : ranking.rows) {
        if (row.verdict != Verdict::unjudged) continue;
        terminal.error(fmt::format("{} was not judged: {}", row.promise.name, row.message));
        exit = Exit::judge_failed;
    }
    return exit;
}

}  // namespace judge
