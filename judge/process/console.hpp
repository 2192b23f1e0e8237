// The judge's own standard input, for a command that hands it on.
#pragma once

#include "process/backend.hpp"

namespace judge {

// Standard input for a program, kept so that the run can be repeated. A file is handed on as it is. What comes from a
// pipe or a terminal is passed through one of the same kind.
class RecordedInput {
public:
    RecordedInput();

    int fd() const { return pipe_ ? pipe_->programs_end.get() : STANDARD_INPUT; }

    // Ends the passing, and gives the same input again, as far as it came.
    int again();

private:
    static constexpr int STANDARD_INPUT = 0;

    void pass_on(const std::stop_token& stop);

    std::unique_ptr<Pipe> pipe_;
    int64_t file_start_ = 0;
    File recording_ = File::scratch();
    std::jthread passer_;
};

}  // namespace judge
