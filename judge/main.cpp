#include "cli/commands.hpp"
#include "process/signals.hpp"
#include "report/json.hpp"
#include "report/visible.hpp"
#include "support/os.hpp"

namespace judge {
namespace {

// The one place where errors are printed. Nothing if the work was cancelled.
std::optional<Exit> run(const Words& words, Signals& signals) {
    Terminal terminal;
    Arguments arguments;
    try {
        Context context = terminal.context();
        context.stop = signals.token();
        context.forgive_interrupt = [&] { return signals.forgive_interrupt(); };
        parse_arguments(words, arguments);
        terminal.print(arguments.help);
        if (arguments.target_was_chosen) terminal.print_aside("using " + visible(arguments.selection.target) + '\n');
        const Exit exit = arguments.command != nullptr ? arguments.command(arguments, terminal, context) : Exit::ok;
        if (terminal.lost_output()) fail("cannot write to standard output; is the disk full?");
        return exit;
    } catch (const Cancelled&) {
        return std::nullopt;
    } catch (const std::exception& error) {
        terminal.error(error.what());
        if (arguments.json) terminal.print(error_as_json(error.what()));
        return Exit::judge_failed;
    }
}

}  // namespace
}  // namespace judge

int main(int count, char** words) {
    judge::Signals signals;
    const std::optional<judge::Exit> exit = judge::run(judge::os::arguments(count, words), signals);
    signals.end_by_signal(!exit);  // By now, everything is cleaned up.
    return static_cast<int>(exit.value_or(judge::Exit::judge_failed));
}
