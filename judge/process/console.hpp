// The judge's own standard input and terminal, for commands that hand them on.
#pragma once

#include <thread>

#include "process/runner.hpp"

namespace judge {

bool input_is_terminal();

// Waits for the next bytes of standard input. Empty at its end, or once the token stops.
std::string read_input(const std::stop_token& stop);

// Standard input for a program, kept so that the run can be repeated. A file is handed on as it is. What comes from a
// pipe or a terminal is passed through one of the same kind.
class RecordedInput {
public:
    RecordedInput();

    int fd() const { return reading_.get(); }

    // Ends the passing, and gives the same input again, as far as it came.
    int again();

private:
    Descriptor reading_;
    int64_t file_start_ = -1;
    File recording_ = File::scratch();
    std::jthread passer_;
};

// Gives the terminal to a program such as a debugger, with no limit but a stack of that size. Returns its exit code.
int run_in_foreground(const Words& arguments, Bytes stack);

}  // namespace judge
