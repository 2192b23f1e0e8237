// `judge new`: lays out problems from templates.
#include "commands/command.hpp"
#include "formats/kit.hpp"
#include "report/views.hpp"
#include "writing/scaffold.hpp"

namespace judge {
namespace {

Exit run_new(const Call& call) {
    const Words ids = call.all_operands();
    if (ids.empty()) throw UsageError("name an ID, or several");
    const std::optional<Path> found = find_kit(".");
    const Path kit = found.value_or(current_folder());
    for (const std::string& id : ids) {
        require_free_id(kit, id);
        if (std::ranges::count(ids, id) > 1) fail("the id {} is given twice; nothing was changed", id);
    }
    for (const std::string& id : ids) print_paths(call.terminal, create_problem(kit, id, {}));
    if (!found) call.terminal.print_aside("started a kit in this folder\n");
    return Exit::ok;
}

}  // namespace

Subcommand new_command() {
    return {
        .name = "new",
        .summary = "Lay out problems from templates; outside a kit, start one",
        .examples = {"judge new a b c d e"},
        .operands = {{"ID...", "The names of their folders"}},
        .run = run_new,
    };
}

}  // namespace judge
