#include "process/runner.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "process/launcher.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

constexpr size_t ERRORS_HEAD = (16 * KB).count, ERRORS_TAIL = (48 * KB).count;

std::string signal_in_words(int signal) {
    switch (signal) {
        case SIGSEGV: return "SIGSEGV (segmentation fault: a bad index or pointer, or a stack overflow)";
        case SIGABRT: return "SIGABRT (aborted: a failed assert, an uncaught exception or a corrupt heap)";
        case SIGFPE: return "SIGFPE (arithmetic error: usually a division by zero)";
        case SIGILL: return "SIGILL (illegal instruction: often a missing return)";
        default: {
            const char* name = sigabbrev_np(signal);
            if (name == nullptr) return fmt::format("signal {}", signal);
            return fmt::format("SIG{} ({})", name, lowered(sigdescr_np(signal)));
        }
    }
}

}  // namespace

// Decides which runs of one program are forked. Copies share one address layout, which can hide a bug or repeat a
// seed. So the first runs are plain, a new layout comes now and then, and runs too long to gain are not forked.
class Runner::FastStart {
public:
    // Null for a plain start.
    Launcher* next(const Launch& launch) {
        if (++runs_ % RUNS_A_LAYOUT == 0) paused_.reset();
        if (runs_ % RUNS_A_LAYOUT == 0 || runs_ <= PLAIN_RUNS || is_slow_ || is_refused_) return nullptr;
        if (!paused_) paused_ = Launcher::paused(launch);
        is_refused_ = !paused_;
        return paused_.get();
    }

    void note(Run& run) {
        is_slow_ = run.cpu > LONGEST_FORKED;
        if (!run.forked) least_memory_ = std::min(least_memory_, run.memory);
        run.memory = std::max(run.memory, least_memory_);
    }

private:
    static constexpr uint64_t PLAIN_RUNS = 4, RUNS_A_LAYOUT = 256;
    static constexpr milliseconds LONGEST_FORKED = 20ms;

    std::unique_ptr<Launcher> paused_;
    uint64_t runs_ = 0;
    bool is_slow_ = false, is_refused_ = false;
    Bytes least_memory_{INT64_MAX};
};

Command Command::with(const Words& more_arguments) const {
    Command longer = *this;
    append(longer.arguments, more_arguments);
    return longer;
}

std::string describe(const Run& run) {
    switch (run.stop) {
        case Stop::cpu: return fmt::format("timed out after {:.1f} s of CPU time", seconds(run.cpu));
        case Stop::wall: return fmt::format("timed out after {:.1f} s", seconds(run.wall));
        case Stop::memory: return fmt::format("ran out of memory at {}", size_text(run.memory));
        case Stop::asked: return "did not end by itself";
        case Stop::none: break;
    }
    if (run.signal != 0) return "crashed with " + signal_in_words(run.signal);
    return fmt::format("exited with code {}", run.exit_code);
}

std::optional<fs::path> find_program(const std::string& name) {
    const std::string folders = contains(name, "/") ? "." : environment_variable("PATH", "/usr/bin:/bin");
    for (const std::string_view folder : split(folders, ':')) {
        const fs::path path = fs::path(folder) / name;
        if (access(path.c_str(), X_OK) == 0 && is_file(path)) return absolute_path(path);
    }
    return std::nullopt;
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("a pipe", "open");
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
}

Runner::Runner(std::stop_token stop) : stop_(std::move(stop)), nothing_(open("/dev/null", O_RDONLY | O_CLOEXEC)) {
    fcntl(errors_fd(), F_SETFL, O_NONBLOCK);
}

Runner::~Runner() = default;

void Runner::start(const Launch& launch) { start_on(nullptr, launch); }

void Runner::start_on(Launcher* paused, const Launch& launch) {
    if (running_ != nullptr) {  // An exception left the last run behind.
        stop();
        finish();
    }
    throw_if_stopped(stop_);
    if (paused == nullptr && !plain_) plain_ = std::make_unique<Launcher>();
    Launcher& launcher = paused != nullptr ? *paused : *plain_;
    const int errors = launch.errors < 0 ? errors_.writing.get() : launch.errors;
    launcher.request(
        launch, {launch.input < 0 ? nothing_.get() : launch.input, launch.output < 0 ? errors : launch.output, errors});
    running_ = &launcher;
    program_ = launch.command.arguments[0];
}

int Runner::done_fd() const { return running_->fd(); }

void Runner::read_errors() {
    Chunk buffer;  // As much as the pipe holds.
    const ssize_t count = read(errors_fd(), buffer.data(), buffer.size());
    if (count <= 0) return;
    const std::string_view bytes(buffer.data(), count);
    const std::string_view early = bytes.substr(0, ERRORS_HEAD - errors_head_.size());
    errors_head_ += early;
    errors_tail_ += bytes.substr(early.size());
    if (errors_tail_.size() > 2 * ERRORS_TAIL) errors_tail_.replace(0, errors_tail_.size() - ERRORS_TAIL, "\n[...]\n");
}

void Runner::stop() { running_->stop(); }

Run Runner::finish() {
    const bool forked = running_ != plain_.get();
    const std::optional<protocol::Reply> reply = std::exchange(running_, nullptr)->reply();
    if (!reply) fail("{}: its launcher was killed", program_);
    read_errors();
    std::string errors = std::exchange(errors_head_, {}) + std::exchange(errors_tail_, {});
    if (reply->start_errno != 0) fail_system(shown(program_), "run", reply->start_errno);
    const int status = reply->wait_status;
    return {.stop = reply->stop,
            .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
            .signal = WIFSIGNALED(status) && reply->stop == Stop::none ? WTERMSIG(status) : 0,
            .cpu = microseconds(reply->cpu_us),
            .wall = microseconds(reply->wall_us),
            .memory = reply->memory_kb * KB,
            .errors = std::move(errors),
            .forked = forked};
}

Run Runner::run(const Launch& launch) {
    FastStart* fast = nullptr;
    if (launch.may_fork) {
        const auto& [arguments, environment] = launch.command;
        Words fixed_at_pause = environment;
        append(fixed_at_pause, {arguments[0], fmt::format("{} {}", arguments.size(), launch.limits.stack.count)});
        std::unique_ptr<FastStart>& known = fast_starts_[fixed_at_pause];
        if (!known) known = std::make_unique<FastStart>();
        fast = known.get();
    }
    start_on(fast != nullptr ? fast->next(launch) : nullptr, launch);
    {
        const std::stop_callback on_stop(stop_, [this] { stop(); });
        std::array<pollfd, 2> events = {{{done_fd(), POLLIN}, {errors_fd(), POLLIN}}};
        while (events[0].revents == 0) {
            if (poll(events.data(), events.size(), -1) > 0 && events[1].revents != 0) read_errors();
        }
    }
    Run run = finish();
    if (run.stop == Stop::asked) throw Cancelled();
    if (fast != nullptr) fast->note(run);
    return run;
}

}  // namespace judge
