#include "workflow/bundle.hpp"
#include "cli/commands.hpp"
#include "compile/compile.hpp"

namespace judge {

Exit bundle_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    try {
        const std::string text = bundle(resolve(arguments.selection), arguments.output, arguments.minify, context);
        if (arguments.output.empty()) terminal.print(text);
        return Exit::ok;
    } catch (const CompileError& error) {
        terminal.error(error.what());
        return Exit::solution_failed;
    }
}

}  // namespace judge
