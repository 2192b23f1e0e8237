#include "cli/commands.hpp"
#include "report/kit_view.hpp"

namespace judge {

Exit listen_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const Path kit = find_kit(".").value_or(current_folder());
    const bool stored = listen_for_problems(kit, static_cast<int>(arguments.port), arguments.once,
                                            listen_events(terminal, kit), context);
    return stored ? Exit::ok : Exit::judge_failed;
}

}  // namespace judge
