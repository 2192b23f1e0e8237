#include <csignal>

#include "cli/commands.hpp"
#include "process/cancel.hpp"
#include "report/json.hpp"

namespace judge {
namespace {

// The one place where errors are printed.
Exit run(int count, char** words) {
    Terminal terminal;
    Arguments arguments;
    try {
        handle_signals();
        parse_arguments(count, words, arguments);
        terminal.print(arguments.help);
        const Exit exit = arguments.help.empty() ? arguments.command(arguments, terminal) : Exit::ok;
        if (terminal.lost_output()) fail("cannot write to standard output; is the disk full?");
        return exit;
    } catch (const Cancelled&) {
        return Exit::judge_failed;
    } catch (const std::exception& error) {
        terminal.error(error.what());
        if (arguments.json) terminal.print(error_as_json(error.what()));
        return Exit::judge_failed;
    }
}

}  // namespace
}  // namespace judge

int main(int count, char** words) {
    const judge::Exit exit = judge::run(count, words);
    if (const int signal = judge::cancelling_signal()) {  // Everything is cleaned up; now tell the shell why we ended.
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
    return static_cast<int>(exit);
}
