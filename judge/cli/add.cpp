#include "workflow/add.hpp"
#include "cli/commands.hpp"
#include "report/kit_view.hpp"

namespace judge {

Exit add_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto prompt = [&](std::string_view text) { terminal.print_aside(text); };
    print_paths(terminal, add_test(resolve(arguments.selection), arguments.name, arguments.separator, prompt, context));
    return Exit::ok;
}

}  // namespace judge
