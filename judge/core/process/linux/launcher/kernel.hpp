// What the supervisor needs of the system, under the rules in supervisor.hpp. Linux can see and end a whole tree.
#pragma once

#include <dirent.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "core/process/linux/launcher/confine.hpp"
#include "core/process/posix/launcher/usage.hpp"

namespace judge::launcher {

// Each pattern is a path with up to two %ld, for a process and a thread.
inline long open_proc(const char* pattern, long pid, long thread) {
    char path[64];
    std::snprintf(path, sizeof path, pattern, pid, thread);
    return syscall(SYS_openat, AT_FDCWD, path, O_RDONLY);
}

// Leaves `text` empty if the file cannot be read.
template <size_t SIZE>
void read_proc(const char* pattern, long pid, long thread, char (&text)[SIZE]) {
    const long fd = open_proc(pattern, pid, thread), count = syscall(SYS_read, fd, text, SIZE - 1);
    text[count > 0 ? count : 0] = '\0';
    syscall(SYS_close, fd);
}

// Visits the entries of a folder that are numbers.
template <class Visit>
void list_proc(const char* pattern, long pid, Visit visit) {
    const long folder = open_proc(pattern, pid, 0);
    alignas(dirent64) char entries[2048];
    for (long size = 0; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries + at);
            if (const long id = std::strtol(entry->d_name, nullptr, 10); id > 0) visit(id);
            at += entry->d_reclen;
        }
    }
    syscall(SYS_close, folder);
}

struct Process : Usage {
    long parent = 0;
};

inline Process usage_of(const char* pattern, long pid, long thread = 0) {
    enum Field { FIRST_NUMBER = 4, PARENT = 4, USER = 14, SYSTEM, CHILDREN_USER, CHILDREN_SYSTEM, RESIDENT = 24 };
    char text[1024];
    read_proc(pattern, pid, thread, text);
    char* at = std::strrchr(text, ')');
    if (at == nullptr) return {};
    const char state = at[2];
    at += std::strlen(") S");
    int64_t field[RESIDENT + 1] = {};
    for (int i = FIRST_NUMBER; i <= RESIDENT; ++i) field[i] = std::strtoll(at, &at, 10);
    const int64_t ticks = field[USER] + field[SYSTEM] + field[CHILDREN_USER] + field[CHILDREN_SYSTEM];
    return {{.cpu_us = ticks * 1'000'000 / static_cast<int64_t>(getauxval(AT_CLKTCK)),
             .memory_kb = field[RESIDENT] * static_cast<int64_t>(getauxval(AT_PAGESZ)) / 1024,
             .runnable = state == 'R'},
            field[PARENT]};
}

// The time of a process and its descendants together, and the memory of the largest. Every thread is asked, since a
// main thread that has exited reports no memory, and each lists only its own children.
inline Process usage_of_tree(long pid, int depth = 16) {
    Process total = usage_of("/proc/%ld/stat", pid);
    const auto add = [&](const Usage& part) {
        total.memory_kb = std::max(total.memory_kb, part.memory_kb);
        if (part.runnable.value_or(false)) total.runnable = true;
    };
    list_proc("/proc/%ld/task", pid, [&](long thread) {
        if (thread != pid) add(usage_of("/proc/%ld/task/%ld/stat", pid, thread));
        char children[1024];
        read_proc("/proc/%ld/task/%ld/children", pid, thread, children);
        char* at = children;
        for (long child = 0; depth > 0 && (child = std::strtol(at, &at, 10)) > 0;) {
            const Process part = usage_of_tree(child, depth - 1);
            total.cpu_us += part.cpu_us;
            add(part);
        }
    });
    return total;
}

inline void close_descriptors_from(int first) { closefrom(first); }

inline void become_supervisor() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Linux may share the cores out by sessions, and ours is new. So the lowest priority is set for that too.
    constexpr long LOWEST_PRIORITY = 1;  // As the system call counts.
    if (syscall(SYS_getpriority, PRIO_PROCESS, 0) != LOWEST_PRIORITY) return;
    const long fd = syscall(SYS_openat, AT_FDCWD, "/proc/self/autogroup", O_WRONLY);
    syscall(SYS_write, fd, "19", 2);
    syscall(SYS_close, fd);
}

inline void become_supervised(int core) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (core < 0) return;
    cpu_set_t one{};
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

// A descriptor that is readable once the process has exited, or -1 before Linux 5.3.
inline int exit_descriptor(pid_t pid) { return static_cast<int>(syscall(SYS_pidfd_open, pid, 0)); }

inline Usage usage_of_program(pid_t pid) {
    const Process tree = usage_of_tree(pid);
    return tree.parent != 0 ? Usage{tree} : usage_of_process(pid);  // A chroot may have no /proc.
}

// As a subreaper we inherit every orphan, so ending our children until none is left ends the whole tree. All of /proc
// is scanned, since the `children` file may be absent or miss a child.
inline void end_orphans() {
    for (long reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG | __WALL)) >= 0;) {
        if (reaped > 0) continue;
        const long self = getpid();
        if (usage_of("/proc/%ld/stat", self).parent == 0) return;
        list_proc("/proc", 0, [&](long pid) {
            if (usage_of("/proc/%ld/stat", pid).parent != self) return;
            kill(pid, SIGKILL);
            waitpid(pid, nullptr, __WALL);
        });
    }
}

}  // namespace judge::launcher
