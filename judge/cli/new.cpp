#include "cli/commands.hpp"
#include "problem/scaffold.hpp"
#include "report/kit_view.hpp"

namespace judge {

Exit new_command(const Arguments& arguments, Terminal& terminal, const Context&) {
    const std::optional<Path> found = find_kit(".");
    const Path kit = found.value_or(current_folder());
    if (arguments.rest.empty()) fail("name an ID, or several; see `judge new --help`");
    for (const std::string& id : arguments.rest) {
        require_free_id(kit, id);
        if (std::ranges::count(arguments.rest, id) > 1) fail("the id {} is given twice; nothing was changed", id);
    }
    for (const std::string& id : arguments.rest) print_paths(terminal, create_problem(kit, id, {}));
    if (!found) terminal.print_aside("started a kit in this folder\n");
    return Exit::ok;
}

}  // namespace judge
