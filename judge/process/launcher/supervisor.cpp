#include "supervisor.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <ctime>

#include "procfs.hpp"

namespace judge::launcher {
namespace {

using protocol::CONTROL_FD;
using protocol::Reply;
using protocol::Stop;

int64_t now_us() {
    timespec time{};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

void set_limit(int resource, rlim_t value) {
    rlimit limit{};
    syscall(SYS_prlimit64, 0, resource, nullptr, &limit);
    limit.rlim_cur = std::min(value, limit.rlim_max);
    syscall(SYS_prlimit64, 0, resource, &limit, nullptr);
}

// Points `list` at the next `count` strings, and returns what follows them.
char* unpack(char* strings, uint32_t count, char** list) {
    for (uint32_t i = 0; i < count; ++i, strings += std::strlen(strings) + 1) list[i] = strings;
    list[count] = nullptr;
    return strings;
}

// Returns false once the judge is gone.
bool receive(Job& job) {
    while (true) {
        iovec parts[] = {{&job.request, sizeof job.request}, {job.strings, sizeof job.strings}};
        alignas(cmsghdr) char control[CMSG_SPACE(sizeof job.streams)] = {};
        msghdr message{nullptr, 0, parts, 2, control, sizeof control, 0};
        const long size = syscall(SYS_recvmsg, CONTROL_FD, &message, MSG_CMSG_CLOEXEC);
        if (size <= 0) return false;
        if (size < static_cast<long>(sizeof job.request)) continue;  // A stop that came too late.
        std::memcpy(job.streams, CMSG_DATA(reinterpret_cast<cmsghdr*>(control)), sizeof job.streams);
        job.folder = job.strings;
        char* rest = unpack(job.folder + std::strlen(job.folder) + 1, job.request.arguments, job.arguments);
        unpack(rest, job.request.variables, job.variables);
        job.start_errno = 0;
        return true;
    }
}

bool has_exited(pid_t pid) {
    siginfo_t info{};
    return syscall(SYS_waitid, P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT, nullptr) != 0 || info.si_pid != 0;
}

// Polls, because RLIMIT_CPU coarsens the program's own clock() and RLIMIT_AS turns running out of memory into a crash.
Stop watch(pid_t pid, const protocol::Request& limits, int64_t started_us, Usage& usage) {
    const int exit_fd = static_cast<int>(syscall(SYS_pidfd_open, pid, 0));  // -1 before Linux 5.3.
    Stop stop = Stop::none;
    for (int64_t asleep_us = 0, last_us = started_us; stop == Stop::none;) {
        pollfd events[] = {{exit_fd, POLLIN, 0}, {CONTROL_FD, POLLIN, 0}};
        timespec tick{0, exit_fd < 0 ? 1'000'000 : 10'000'000};
        syscall(SYS_ppoll, events, 2, &tick, nullptr, 0);
        if (exit_fd < 0 ? has_exited(pid) : events[0].revents != 0) break;
        usage = usage_of_tree(pid);
        const int64_t tick_us = now_us() - last_us;
        last_us += tick_us;
        asleep_us += usage.runnable ? 0 : tick_us;
        stop = events[1].revents != 0                      ? Stop::asked
               : usage.memory_kb > limits.memory_kb        ? Stop::memory
               : usage.cpu_us > limits.cpu_us              ? Stop::cpu
               : usage.cpu_us + asleep_us > limits.wall_us ? Stop::wall
                                                           : Stop::none;
    }
    syscall(SYS_close, exit_fd);
    return stop;
}

// As a subreaper we inherit every orphan, so ending our children until none is left ends the whole tree.
void end_orphans() {
    for (long reaped = 0; (reaped = syscall(SYS_wait4, -1, nullptr, WNOHANG | __WALL, nullptr)) >= 0;) {
        if (reaped > 0) continue;
        for_each_child([](long pid) {
            syscall(SYS_kill, pid, SIGKILL);
            syscall(SYS_wait4, pid, nullptr, __WALL, nullptr);
        });
    }
}

Reply supervise(pid_t pid, const protocol::Request& limits, int64_t started_us) {
    Reply reply{};
    Usage polled;
    reply.stop = watch(pid, limits, started_us, polled);
    reply.wall_us = now_us() - started_us;
    syscall(SYS_kill, -pid, SIGKILL);  // The id cannot have been reused: the process is not yet reaped.
    syscall(SYS_kill, pid, SIGKILL);
    rusage final{};
    syscall(SYS_wait4, pid, &reply.wait_status, 0, &final);
    end_orphans();
    reply.cpu_us =
        (final.ru_utime.tv_sec + final.ru_stime.tv_sec) * 1'000'000 + final.ru_utime.tv_usec + final.ru_stime.tv_usec;
    reply.memory_kb = final.ru_maxrss;
    if (reply.stop != Stop::none) {  // It had no chance to wait for its children, so their share is missing.
        reply.cpu_us = std::max(reply.cpu_us, polled.cpu_us);
        reply.memory_kb = std::max(reply.memory_kb, polled.memory_kb);
    }
    return reply;
}

}  // namespace

void serve(Job& job, Start start) {
    syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1);
    set_limit(RLIMIT_CORE, 0);
    while (receive(job)) {
        const int64_t started_us = now_us();
        const pid_t pid = start(job);
        if (pid == 0) return;
        if (pid < 0) job.start_errno = errno;
        for (const int stream : job.streams) syscall(SYS_close, stream);
        Reply reply = pid < 0 ? Reply{} : supervise(pid, job.request, started_us);
        reply.start_errno = job.start_errno;
        syscall(SYS_sendto, CONTROL_FD, &reply, sizeof reply, MSG_NOSIGNAL, nullptr, 0);
    }
    syscall(SYS_exit_group, 0);
}

void apply_limits(const Job& job) {
    if (job.request.stack_kb > 0) set_limit(RLIMIT_STACK, job.request.stack_kb * 1024);
    set_limit(RLIMIT_FSIZE, job.request.file_bytes);
}

bool enter(const Job& job) {
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    syscall(SYS_setpgid, 0, 0);
    syscall(SYS_close, CONTROL_FD);
    apply_limits(job);
    if (job.request.core >= 0) {
        cpu_set_t one{};
        CPU_SET(job.request.core, &one);
        syscall(SYS_sched_setaffinity, 0, sizeof one, &one);
    }
    for (int fd = 0; fd < protocol::STREAMS; ++fd) {
        if (syscall(SYS_dup3, job.streams[fd], fd, 0) < 0) return false;
        syscall(SYS_close, job.streams[fd]);
    }
    return syscall(SYS_chdir, job.folder) == 0;
}

}  // namespace judge::launcher
