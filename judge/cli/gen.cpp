#include "workflow/gen.hpp"
#include "cli/commands.hpp"
#include "report/kit_view.hpp"

namespace judge {

Exit gen_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const Target target = resolve(arguments.selection);
    const GeneratePlan plan{.first_seed = arguments.seed ? *arguments.seed : fresh_seed(),
                            .count = arguments.count.value_or(1),
                            .generator_arguments = arguments.rest,
                            .most_size = static_cast<int64_t>(arguments.most_size.value_or(USUAL_MOST_SIZE)),
                            .largest = arguments.largest,
                            .folder = arguments.output};
    print_paths(terminal, generate_tests(target, plan, context));
    return Exit::ok;
}

}  // namespace judge
