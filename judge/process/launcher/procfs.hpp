// What /proc says about processes, under the rules in supervisor.hpp.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace judge::launcher {

// Leaves `text` empty if the file cannot be read.
template <size_t SIZE>
void read_proc(const char* pattern, long pid, char (&text)[SIZE]) {
    char path[64];
    std::snprintf(path, sizeof path, pattern, pid, pid);
    const long fd = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY);
    const long count = fd < 0 ? 0 : syscall(SYS_read, fd, text, SIZE - 1);
    text[count > 0 ? count : 0] = '\0';
    if (fd >= 0) syscall(SYS_close, fd);
}

struct Usage {
    long parent = 0;
    int64_t cpu_us = 0;
    int64_t memory_kb = 0;
};

inline Usage usage_of(long pid) {
    enum Field { FIRST_NUMBER = 4, PARENT = 4, USER = 14, SYSTEM, CHILDREN_USER, CHILDREN_SYSTEM, RESIDENT = 24 };
    char text[1024];
    read_proc("/proc/%ld/stat", pid, text);
    char* at = std::strrchr(text, ')');
    if (at == nullptr) return {};
    at += std::strlen(") S");
    int64_t field[RESIDENT + 1] = {};
    for (int i = FIRST_NUMBER; i <= RESIDENT; ++i) field[i] = std::strtoll(at, &at, 10);
    const int64_t ticks = field[USER] + field[SYSTEM] + field[CHILDREN_USER] + field[CHILDREN_SYSTEM];
    return {field[PARENT], ticks * 1'000'000 / static_cast<int64_t>(getauxval(AT_CLKTCK)),
            field[RESIDENT] * static_cast<int64_t>(getauxval(AT_PAGESZ)) / 1024};
}

// The time of a process and its descendants together, and the memory of the largest.
inline Usage usage_of_tree(long pid, int depth = 16) {
    Usage total = usage_of(pid);
    char children[1024];
    read_proc("/proc/%ld/task/%ld/children", pid, children);
    char* at = children;
    for (long child = 0; depth > 0 && (child = std::strtol(at, &at, 10)) > 0;) {
        const Usage part = usage_of_tree(child, depth - 1);
        total.cpu_us += part.cpu_us;
        if (part.memory_kb > total.memory_kb) total.memory_kb = part.memory_kb;
    }
    return total;
}

// Scans all of /proc, since the `children` file may be absent or miss a child.
template <class Visit>
void for_each_child(Visit visit) {
    const long self = syscall(SYS_getpid), folder = syscall(SYS_openat, AT_FDCWD, "/proc", O_RDONLY | O_DIRECTORY);
    alignas(dirent64) char entries[4096];
    for (long size = 0; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries + at);
            const long pid = std::strtol(entry->d_name, nullptr, 10);
            if (pid > 0 && usage_of(pid).parent == self) visit(pid);
            at += entry->d_reclen;
        }
    }
    syscall(SYS_close, folder);
}

}  // namespace judge::launcher
