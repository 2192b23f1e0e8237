#include "core/process/posix/launcher/supervisor.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include JUDGE_KERNEL_HEADER

namespace judge::launcher {
namespace {

using protocol::CONTROL_FD;
using protocol::Reply;

int64_t now_us() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

void set_limit(decltype(RLIMIT_CORE) resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

// Points `list` at the next `count` strings, and returns what follows them.
char* unpack(char* strings, uint32_t count, char** list) {
    for (uint32_t i = 0; i < count; ++i, strings += std::strlen(strings) + 1) list[i] = strings;
    list[count] = nullptr;
    return strings;
}

// Returns false once the judge is gone.
bool receive(Job& job) {
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof job.streams + sizeof job.ruleset)] = {};
    do {
        iovec header{&job.request, sizeof job.request};
        msghdr message{nullptr, 0, &header, 1, control, sizeof control, 0};
        if (recvmsg(CONTROL_FD, &message, MSG_WAITALL) != sizeof job.request) return false;
    } while (job.request.string_bytes == 0);  // A stop that came too late.
    if (recv(CONTROL_FD, job.strings, job.request.string_bytes, MSG_WAITALL) != job.request.string_bytes) return false;
    const unsigned char* sent = CMSG_DATA(reinterpret_cast<cmsghdr*>(control));
    std::memcpy(job.streams, sent, sizeof job.streams);
    job.ruleset = -1;
    if (job.request.landlock_version > 0) std::memcpy(&job.ruleset, sent + sizeof job.streams, sizeof job.ruleset);
    job.folder = job.strings;
    char* rest = unpack(job.folder + std::strlen(job.folder) + 1, job.request.arguments, job.arguments);
    unpack(rest, job.request.variables, job.variables);
    job.start_errno = 0;
    return true;
}

bool has_exited(pid_t pid) {
    siginfo_t info{};
    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           (info.si_pid != 0 && info.si_code != CLD_STOPPED);
}

// Polls, because RLIMIT_CPU coarsens the program's own clock() and RLIMIT_AS turns running out of memory into a crash.
Stop watch(pid_t pid, const Job& job, int64_t started_us, Usage& usage) {
    const protocol::Request& limits = job.request;
    const int exit_fd = exit_descriptor(pid);
    Stop stop = Stop::none;
    for (SleepMeter sleep; stop == Stop::none;) {
        pollfd events[] = {{exit_fd, POLLIN, 0}, {CONTROL_FD, POLLIN, 0}, {job.asked_calls, POLLIN, 0}};
        poll(events, job.asked_calls > 0 ? 3 : 2, exit_fd < 0 ? 1 : 10);
        if (events[2].revents != 0) give_temporary_file(job.asked_calls);
        if (exit_fd < 0 ? has_exited(pid) : events[0].revents != 0) break;
        usage = usage_of_program(pid);
        const int64_t asleep_us = sleep.look(now_us() - started_us, usage.cpu_us, usage.runnable);
        stop = events[1].revents != 0                      ? Stop::asked
               : usage.memory_kb > limits.memory_kb        ? Stop::memory
               : usage.cpu_us > limits.cpu_us              ? Stop::cpu
               : usage.cpu_us + asleep_us > limits.wall_us ? Stop::wall
                                                           : Stop::none;
    }
    if (exit_fd >= 0) close(exit_fd);
    return stop;
}

Reply supervise(pid_t pid, const Job& job, int64_t started_us) {
    Reply reply{};
    Usage polled;
    reply.stop = watch(pid, job, started_us, polled);
    reply.wall_us = now_us() - started_us;
    kill(pid, SIGKILL);  // The id cannot have been reused: the process is not yet reaped.
    kill(-pid, SIGKILL);
    rusage final{};
    wait4(pid, &reply.wait_status, 0, &final);
    end_orphans();
    reply.cpu_us =
        (final.ru_utime.tv_sec + final.ru_stime.tv_sec) * 1'000'000 + final.ru_utime.tv_usec + final.ru_stime.tv_usec;
    reply.memory_kb = final.ru_maxrss / MAXRSS_UNITS_IN_KB;
    if (reply.stop != Stop::none) {  // The program had no chance to wait for its children, so their share is missing.
        reply.cpu_us = std::max(reply.cpu_us, polled.cpu_us);
        reply.memory_kb = std::max(reply.memory_kb, polled.memory_kb);
    }
    return reply;
}

}  // namespace

void serve(Job& job, Start start) {
    close_descriptors_from(CONTROL_FD + 1);
    become_supervisor();
    set_limit(RLIMIT_CORE, 0);
    while (receive(job)) {
        const int64_t started_us = now_us();
        const pid_t pid = start(job);
        if (pid == 0) return;
        if (pid < 0) job.start_errno = errno;
        for (const int stream : job.streams) close(stream);
        if (job.ruleset >= 0) close(job.ruleset);
        Reply reply = pid < 0 ? Reply{} : supervise(pid, job, started_us);
        reply.start_errno = job.start_errno;
        send(CONTROL_FD, &reply, sizeof reply, 0);
    }
    _exit(0);
}

void apply_limits(const Job& job) {
    if (job.request.stack_kb > 0) set_limit(RLIMIT_STACK, job.request.stack_kb * 1024);
    set_limit(RLIMIT_FSIZE, job.request.file_bytes);
}

bool take_streams(const Job& job) {
    for (int fd = 0; fd < protocol::STREAMS; ++fd) {
        if (dup2(job.streams[fd], fd) < 0) return false;
        close(job.streams[fd]);
    }
    return true;
}

bool enter(const Job& job) {
    become_supervised(job.request.core);
    setpgid(0, 0);
    close(CONTROL_FD);
    apply_limits(job);
    return take_streams(job) && chdir(job.folder) == 0;
}

}  // namespace judge::launcher
