#include "cli/commands.hpp"
#include "report/kit_view.hpp"
#include "workflow/generate.hpp"
#include "workflow/stress.hpp"

namespace judge {

Exit gen_command(const Arguments& arguments, Terminal& terminal) {
    const Target target = resolve(load_problem(current_kit(), arguments.selection.target), arguments.selection.flags);
    const GeneratePlan plan{arguments.seed ? *arguments.seed : fresh_seed(), arguments.count.value_or(1),
                            arguments.rest, static_cast<int64_t>(arguments.most_size), arguments.output};
    print_paths(terminal, generate_tests(target, plan, terminal.events()));
    return Exit::ok;
}

}  // namespace judge
