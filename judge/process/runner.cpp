#include "process/runner.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "process/cancel.hpp"
#include "support/installation.hpp"

namespace judge {
namespace {

constexpr size_t ERRORS_HEAD_BYTES = 16 * KB, ERRORS_TAIL_BYTES = 48 * KB;

using Streams = std::array<int, protocol::STREAMS>;

// In a session of its own, where Ctrl-C cannot end it before it has cleaned up; with default signals, and no
// descriptor but the control socket.
pid_t spawn_launcher(int control) {
    std::string path = installed("libexec/judge/launcher");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, control, protocol::CONTROL_FD);
    posix_spawn_file_actions_addclosefrom_np(&actions, protocol::CONTROL_FD + 1);
    for (int fd = 0; fd < protocol::STREAMS; ++fd)
        posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    pid_t pid = 0;
    const std::array<char*, 2> arguments = {path.data(), nullptr};
    const int code = posix_spawn(&pid, path.c_str(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) fail_system(path, "run", code);
    return pid;
}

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

// The judge's end of one launcher process.
class Runner::Launcher {
public:
    Launcher() {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("a launcher", "start");
        control_ = Descriptor(ends[0]);
        pid_ = spawn_launcher(Descriptor(ends[1]).get());
    }
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;
    ~Launcher() {
        control_.close();
        waitpid(pid_, nullptr, 0);
    }

    int fd() const { return control_.get(); }

    void request(const Launch& launch, const Streams& streams, bool take_over) const {
        const auto& [arguments, environment, resident] = launch.command;
        const Limits& limits = launch.limits;
        protocol::Request header{microseconds(limits.cpu).count(),
                                 microseconds(limits.wall).count(),
                                 limits.memory_kb,
                                 limits.stack_kb,
                                 limits.file_bytes,
                                 launch.core,
                                 static_cast<uint32_t>(arguments.size()),
                                 static_cast<uint32_t>(environment.size()),
                                 take_over};
        std::string strings = launch.folder.string() + '\0';
        for (const Words* list : {&arguments, &environment}) {
            for (const std::string& word : *list) {
                if (word.find('\0') != std::string::npos) fail("{}: an argument holds a NUL byte", arguments[0]);
                strings.append(word).push_back('\0');
            }
        }
        if (strings.size() > protocol::MOST_STRING_BYTES || arguments.size() > protocol::MOST_STRINGS) {
            fail_system(arguments[0], "run", E2BIG);
        }
        std::array<iovec, 2> parts = {{{&header, sizeof header}, {strings.data(), strings.size()}}};
        alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof streams)> control{};
        msghdr message{nullptr, 0, parts.data(), parts.size(), control.data(), control.size(), 0};
        auto* rights = reinterpret_cast<cmsghdr*>(control.data());
        rights->cmsg_len = CMSG_LEN(sizeof streams);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), streams.data(), sizeof streams);
        if (sendmsg(fd(), &message, MSG_NOSIGNAL) < 0) fail_system(arguments[0], "run");
    }

    template <class Message>
    bool receive(Message& message) const {
        return recv(fd(), &message, sizeof message, 0) == sizeof message;
    }

private:
    Descriptor control_;
    pid_t pid_ = 0;
};

Command Command::with(const Words& more_arguments) const {
    Command longer = *this;
    append(longer.arguments, more_arguments);
    return longer;
}

std::string describe(const Outcome& outcome) {
    switch (outcome.stop) {
        case Stop::cpu: return fmt::format("timed out after {:.1f} s of CPU time", seconds(outcome.cpu));
        case Stop::wall: return fmt::format("timed out after {:.1f} s", seconds(outcome.wall));
        case Stop::memory: return fmt::format("ran out of memory at {}", size_text(outcome.memory_kb * KB));
        case Stop::asked: return "did not end by itself";
        case Stop::none: break;
    }
    if (outcome.signal != 0) return "crashed with " + signal_in_words(outcome.signal);
    return fmt::format("exited with code {}", outcome.exit_code);
}

std::optional<fs::path> find_program(const std::string& name) {
    const char* variable = std::getenv("PATH");
    const char* folders = contains(name, "/") ? "." : variable != nullptr ? variable : "/usr/bin:/bin";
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

Runner::Runner(bool forking) : forking_(forking), nothing_(open("/dev/null", O_RDONLY | O_CLOEXEC)) {
    fcntl(errors_fd(), F_SETFL, O_NONBLOCK);
}

Runner::~Runner() = default;

Runner::Launcher& Runner::launcher_for(const Launch& launch) {
    if (forking_ && launch.command.resident) {
        const Command& command = launch.command;
        Words fixed_at_exec = {command.arguments[0], std::to_string(command.arguments.size())};
        append(fixed_at_exec, command.environment);
        const auto [entry, is_new] = residents_.try_emplace(fixed_at_exec);
        if (is_new) {
            Launch marked = launch;
            marked.command.environment.emplace(marked.command.environment.begin(), protocol::RESIDENT_MARK);
            entry->second = std::make_unique<Launcher>();
            entry->second->request(marked, {nothing_.get(), nothing_.get(), nothing_.get()}, true);
            if (char greeting = 0; !entry->second->receive(greeting)) entry->second.reset();
        }
        if (entry->second) return *entry->second;
    }
    if (!ordinary_) ordinary_ = std::make_unique<Launcher>();
    return *ordinary_;
}

void Runner::start(const Launch& launch) {
    if (running_ != nullptr) {  // An exception left the last run behind.
        stop();
        finish();
    }
    throw_if_cancelled();
    const int errors = errors_.writing.get();
    Launcher& launcher = launcher_for(launch);
    launcher.request(
        launch, {launch.input < 0 ? nothing_.get() : launch.input, launch.output < 0 ? errors : launch.output, errors},
        false);
    running_ = &launcher;
    program_ = launch.command.arguments[0];
}

int Runner::done_fd() const { return running_->fd(); }

void Runner::read_errors() {
    std::array<char, 64 * KB> buffer;  // As much as the pipe holds.
    const ssize_t count = read(errors_fd(), buffer.data(), buffer.size());
    if (count <= 0) return;
    const std::string_view bytes(buffer.data(), count);
    const std::string_view early = bytes.substr(0, ERRORS_HEAD_BYTES - errors_head_.size());
    errors_head_ += early;
    errors_tail_ += bytes.substr(early.size());
    if (errors_tail_.size() > 2 * ERRORS_TAIL_BYTES) {
        errors_tail_.replace(0, errors_tail_.size() - ERRORS_TAIL_BYTES, "\n[...]\n");
    }
}

void Runner::stop() { send(done_fd(), "", 1, MSG_NOSIGNAL); }

Outcome Runner::finish() {
    protocol::Reply reply{};
    if (!std::exchange(running_, nullptr)->receive(reply)) fail("{}: its launcher was killed", program_);
    read_errors();
    std::string errors = std::exchange(errors_head_, {}) + std::exchange(errors_tail_, {});
    if (reply.start_errno != 0) fail_system(shown(program_), "run", reply.start_errno);
    const int status = reply.wait_status;
    return {reply.stop,
            WIFEXITED(status) ? WEXITSTATUS(status) : 0,
            WIFSIGNALED(status) && reply.stop == Stop::none ? WTERMSIG(status) : 0,
            microseconds(reply.cpu_us),
            microseconds(reply.wall_us),
            reply.memory_kb,
            std::move(errors)};
}

Outcome Runner::run(const Launch& launch) {
    start(launch);
    std::array<pollfd, 3> events = {{{done_fd(), POLLIN, 0}, {errors_fd(), POLLIN, 0}, {cancel_fd(), POLLIN, 0}}};
    while (events[0].revents == 0 && events[2].revents == 0) {
        if (poll(events.data(), events.size(), -1) > 0 && events[1].revents != 0) read_errors();
    }
    if (events[0].revents != 0) return finish();
    stop();
    finish();
    throw Cancelled();
}

}  // namespace judge
