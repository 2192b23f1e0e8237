#include "process/cancel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <atomic>
#include <csignal>

#include "support/error.hpp"

namespace judge {
namespace {

// Globals, because a signal handler can reach nothing else.
std::atomic<int> event_fd = -1;
std::atomic<int> received = 0;
std::atomic<bool> cancelled = false;

void on_signal(int number) {
    const int saved = errno;
    if (received == 0 || received == SIGINT) received = number;
    cancel();
    errno = saved;
}

}  // namespace

void handle_signals() {
    for (int fd = 0; fd <= 2; ++fd) {  // No file of ours may take the number of a closed standard stream.
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    event_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (event_fd < 0) fail_system("the judge", "watch for signals");
    std::signal(SIGINT, on_signal);
    std::signal(SIGTERM, on_signal);
    if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void cancel() {
    cancelled = true;
    eventfd_write(event_fd, 1);
}

bool is_cancelled() { return cancelled; }

void throw_if_cancelled() {
    if (cancelled) throw Cancelled();
}

int cancel_fd() { return event_fd; }

int cancelling_signal() { return received; }

bool resume(int forgiven) {
    received.compare_exchange_strong(forgiven, 0);
    eventfd_t ignored = 0;
    eventfd_read(event_fd, &ignored);
    cancelled = false;
    if (received != 0) cancel();
    return received == 0;
}

void sleep_for(std::chrono::milliseconds time) {
    pollfd event{event_fd, POLLIN, 0};
    if (time.count() > 0) poll(&event, 1, static_cast<int>(time.count()));
    throw_if_cancelled();
}

}  // namespace judge
