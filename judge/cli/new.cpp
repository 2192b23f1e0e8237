#include "cli/commands.hpp"
#include "problem/scaffold.hpp"
#include "report/kit_view.hpp"

namespace judge {

Exit new_command(const Arguments& arguments, Terminal& terminal, const Context&) {
    const std::optional<fs::path> kit = find_kit(".");
    const Paths files = create_problem(kit.value_or(fs::current_path()), arguments.selection.target, {});
    if (!kit) terminal.print_aside("started a kit in this folder\n");
    print_paths(terminal, files);
    return Exit::ok;
}

}  // namespace judge
