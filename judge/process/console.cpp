#include "process/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

#include "support/context.hpp"

namespace judge {
namespace {

constexpr Bytes LONGEST_RECORDING = 256 * MB;

// Returns false once the token stops.
bool wait_for(int fd, short event, const std::stop_token& stop) {
    for (pollfd ready{fd, event}; !stop.stop_requested();) {
        if (poll(&ready, 1, 10) > 0) return true;
    }
    return false;
}

void write_all(const Descriptor& to, std::string_view bytes, const std::stop_token& stop) {
    while (!bytes.empty() && wait_for(to.get(), POLLOUT, stop)) {
        const ssize_t count = write(to.get(), bytes.data(), bytes.size());
        if (count < 0 && errno != EAGAIN) return;
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

// The user's own terminal has echoed and edited each line already.
Pipe quiet_terminal() {
    Pipe ends;
    ends.writing = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    if (!ends.writing.is_open() || unlockpt(ends.writing.get()) != 0) return {};
    ends.reading = Descriptor(open(ptsname(ends.writing.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));
    termios mode{};
    if (tcgetattr(ends.reading.get(), &mode) != 0) return {};
    mode.c_lflag = ICANON;
    tcsetattr(ends.reading.get(), TCSANOW, &mode);
    return ends;
}

}  // namespace

bool input_is_terminal() { return isatty(STDIN_FILENO) != 0; }

std::string read_input(const std::stop_token& stop) {
    Chunk buffer;
    const ssize_t count = wait_for(STDIN_FILENO, POLLIN, stop) ? read(STDIN_FILENO, buffer.data(), buffer.size()) : 0;
    return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(count, 0))};
}

RecordedInput::RecordedInput() {
    if (struct stat status{}; fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode)) {
        file_start_ = lseek(STDIN_FILENO, 0, SEEK_CUR);
        reading_ = Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
        return;
    }
    Pipe ends = input_is_terminal() ? quiet_terminal() : Pipe();
    reading_ = std::move(ends.reading);
    fcntl(ends.writing.get(), F_SETFL, O_NONBLOCK);
    passer_ = std::jthread([this, to = std::move(ends.writing)](const std::stop_token& stop) mutable {
        for (std::string bytes; !(bytes = read_input(stop)).empty(); write_all(to, bytes, stop)) {
            if (recording_.size() < LONGEST_RECORDING) recording_.write(bytes);
        }
        // Closing a terminal would drop what is still unread, so that is told of the end with Ctrl-D, again and again.
        while (isatty(to.get()) != 0 && sleep_for(10ms, stop)) write_all(to, "\4", stop);
        to.close();
    });
}

int RecordedInput::again() {
    passer_ = {};
    if (file_start_ < 0) return recording_.rewound();
    lseek(fd(), file_start_, SEEK_SET);
    return fd();
}

int run_in_foreground(const Words& arguments, Bytes stack) {
    rlimit limit{};
    largest_stack();
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min<rlim_t>(stack.count, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);

    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    Words words = arguments;
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    pid_t pid = 0;
    const int code = posix_spawn(&pid, pointers[0], nullptr, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (code != 0) fail_system(words[0], "run", code);
    int status = 0;
    waitpid(pid, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

}  // namespace judge
