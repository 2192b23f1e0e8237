#include "process/console.hpp"

#include "support/context.hpp"
#include "support/os.hpp"

namespace judge {
namespace {

constexpr Bytes LONGEST_RECORDING = 256 * MB;

}  // namespace

RecordedInput::RecordedInput() {
    if (os::status_of(STANDARD_INPUT).value_or(os::Status{}).is_regular) {
        file_start_ = os::position(STANDARD_INPUT);
        return;
    }
    pipe_ = std::make_unique<Pipe>(os::is_terminal(STANDARD_INPUT) ? Pipe::to_program_as_terminal : Pipe::to_program);
    passer_ = std::jthread([this](const std::stop_token& stop) { pass_on(stop); });
}

void RecordedInput::pass_on(const std::stop_token& stop) {
    for (std::string bytes; !(bytes = read_input(stop)).empty();) {
        if (recording_.size() < LONGEST_RECORDING) recording_.write(bytes);
        while (!bytes.erase(0, pipe_->write(bytes)).empty() && !stop.stop_requested()) {
            std::array room = {pipe_->ready()};
            wait_for_any(room, 10ms);
        }
    }
    do {
        pipe_->end();
    } while (pipe_->is_open() && sleep_for(10ms, stop));
}

int RecordedInput::again() {
    passer_ = {};
    if (pipe_) return recording_.rewound();
    os::seek(STANDARD_INPUT, file_start_);
    return STANDARD_INPUT;
}

}  // namespace judge
