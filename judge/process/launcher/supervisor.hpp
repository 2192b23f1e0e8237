// The loop that starts programs, holds them to their limits and ends all they leave behind.
//
// It runs in the launcher, and inside paused programs. There it must leave the heap as it was, and a global named
// `read` or `kill` would take the C library's place. So it allocates nothing, and calls the kernel through `syscall`.
#pragma once

#include <sys/types.h>

#include "protocol.hpp"

namespace judge::launcher {

struct Job {
    protocol::Request request;
    char strings[protocol::MOST_STRING_BYTES];
    char* folder;
    char* arguments[protocol::MOST_STRINGS + 1];  // Both end with a null pointer.
    char* variables[protocol::MOST_STRINGS + 1];
    int streams[protocol::STREAMS];
    int start_errno;
};

// Returns as fork does.
using Start = pid_t (*)(Job&);

// Serves requests until the judge goes away, then exits. It returns only in a child in which `start` returned.
void serve(Job& job, Start start);

// Gives the calling process the job's limits.
void apply_limits(const Job& job);

// Gives a new child the job's limits, streams and folder, and a process group. Returns false with errno set.
bool enter(const Job& job);

}  // namespace judge::launcher
