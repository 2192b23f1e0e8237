#include "process/signals.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>

#include "process/runner.hpp"

namespace judge {

Signals::Signals() {
    for (int fd = 0; fd <= 2; ++fd) {  // No file of ours may take the number of a closed standard stream.
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t heeded;
    sigemptyset(&heeded);
    sigaddset(&heeded, SIGINT);
    sigaddset(&heeded, SIGTERM);
    struct sigaction on_hangup {};
    sigaction(SIGHUP, nullptr, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN) sigaddset(&heeded, SIGHUP);  // It is ignored under nohup.
    Descriptor signals(signalfd(-1, &heeded, SFD_CLOEXEC));
    if (!signals.is_open()) return;  // They then end the judge at once, and the launchers still clean up.
    pthread_sigmask(SIG_BLOCK, &heeded, nullptr);

    listener_ = std::jthread([this, signals = std::move(signals), quit = Pipe()](const std::stop_token& stop) mutable {
        const std::stop_callback wake(stop, [&] { quit.writing.close(); });
        std::array<pollfd, 3> events = {{{quit.reading.get(), POLLIN}, {signals.get(), POLLIN}, {STDOUT_FILENO}}};
        auto& [quitting, signalled, output] = events;
        while (poll(events.data(), events.size(), -1) < 0 || quitting.revents == 0) {
            signalfd_siginfo info{};
            if (signalled.revents != 0 && read(signalled.fd, &info, sizeof info) > 0) receive(info.ssi_signo);
            if (output.revents == 0) continue;
            output.fd = -1;
            if (isatty(STDOUT_FILENO) == 0 && errno == ENOTTY) receive(SIGPIPE);  // A lost terminal sends SIGHUP.
        }
    });
}

void Signals::receive(int signal) {
    const std::lock_guard lock(mutex_);
    if (received_ == 0 || (received_ == SIGINT && signal != SIGPIPE)) received_ = signal;
    source_.request_stop();
}

std::stop_token Signals::token() {
    const std::lock_guard lock(mutex_);
    return source_.get_token();
}

std::stop_token Signals::forgive_interrupt() {
    const std::lock_guard lock(mutex_);
    if (received_ != SIGINT) throw Cancelled();
    received_ = 0;
    source_ = {};
    return source_.get_token();
}

void Signals::end_by_signal(bool cut_short) {
    const std::lock_guard lock(mutex_);
    if (received_ == 0 || (received_ == SIGPIPE && !cut_short)) return;
    sigset_t none;
    sigemptyset(&none);
    std::signal(received_, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    std::raise(received_);
}

}  // namespace judge
