#include "process/launcher.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "process/executable.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

constexpr milliseconds TIME_TO_PAUSE = 5s;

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

std::string packed_strings(const Launch& launch) {
    const auto& [arguments, environment] = launch.command;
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
    return strings;
}

}  // namespace

Bytes largest_stack() {
    static const Bytes largest = [] {
        rlimit limit{};
        getrlimit(RLIMIT_STACK, &limit);
        const rlimit lifted{limit.rlim_cur, RLIM_INFINITY};
        return Bytes{setrlimit(RLIMIT_STACK, &lifted) == 0 ? INT64_MAX : static_cast<int64_t>(limit.rlim_max)};
    }();
    return largest;
}

Launcher::Launcher() {
    largest_stack();  // The launcher inherits the lifted limit.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("a launcher", "start");
    control_ = Descriptor(ends[0]);
    pid_ = spawn_launcher(Descriptor(ends[1]).get());
}

Launcher::~Launcher() {
    control_.close();
    waitpid(pid_, nullptr, 0);
}

std::unique_ptr<Launcher> Launcher::paused(Launch launch) {
    const fs::path library = installed("libexec/judge/pause.so");
    if (!environment_variable("LD_PRELOAD").empty() || !can_pause(launch.command.arguments[0], library)) return nullptr;
    Words& environment = launch.command.environment;
    environment.insert(environment.begin(), std::begin(protocol::PAUSE_VARIABLES), std::end(protocol::PAUSE_VARIABLES));
    const File file = File::open(library);
    auto launcher = std::make_unique<Launcher>();
    launcher->request(launch, {file.fd(), file.fd(), file.fd()}, true);

    pollfd greeting{launcher->fd(), POLLIN};
    char mark = 0;
    if (poll(&greeting, 1, TIME_TO_PAUSE.count()) > 0 && recv(greeting.fd, &mark, 1, 0) == 1) return launcher;
    kill(launcher->pid_, SIGKILL);
    return nullptr;
}

void Launcher::request(const Launch& launch, const Streams& streams, bool take_over) const {
    const Limits& limits = launch.limits;
    protocol::Request header{.cpu_us = microseconds(limits.cpu).count(),
                             .wall_us = microseconds(limits.wall).count(),
                             .memory_kb = limits.memory / KB,
                             .stack_kb = limits.stack / KB,
                             .file_bytes = limits.output.count + 1,
                             .core = launch.core,
                             .arguments = static_cast<uint32_t>(launch.command.arguments.size()),
                             .variables = static_cast<uint32_t>(launch.command.environment.size()),
                             .take_over = take_over};
    std::string strings = packed_strings(launch);
    std::array<iovec, 2> parts = {{{&header, sizeof header}, {strings.data(), strings.size()}}};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof streams)> control{};
    const msghdr message{.msg_iov = parts.data(),
                         .msg_iovlen = parts.size(),
                         .msg_control = control.data(),
                         .msg_controllen = control.size()};
    auto* rights = reinterpret_cast<cmsghdr*>(control.data());
    rights->cmsg_len = CMSG_LEN(sizeof streams);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), streams.data(), sizeof streams);
    if (sendmsg(fd(), &message, MSG_NOSIGNAL) < 0) fail_system(launch.command.arguments[0], "run");
}

void Launcher::stop() const { send(fd(), "", 1, MSG_NOSIGNAL); }

std::optional<protocol::Reply> Launcher::reply() const {
    protocol::Reply reply{};
    return recv(fd(), &reply, sizeof reply, 0) == sizeof reply ? std::optional(reply) : std::nullopt;
}

}  // namespace judge
