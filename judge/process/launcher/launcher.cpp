// The small program from which every other one starts. A child's peak memory begins at its parent's, so the parent
// has to be a process that never holds test data.
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "supervisor.hpp"

namespace {

using judge::launcher::Job;

// Appends our own environment to the job's variables, except for those that it sets itself.
void inherit_environment(Job& job) {
    size_t count = job.request.variables;
    for (char** entry = environ; *entry != nullptr && count < judge::protocol::MOST_STRINGS; ++entry) {
        const size_t name_length = std::strcspn(*entry, "=") + 1;
        bool overridden = false;
        for (size_t i = 0; i < job.request.variables; ++i) {
            overridden = overridden || std::strncmp(job.variables[i], *entry, name_length) == 0;
        }
        if (!overridden) job.variables[count++] = *entry;
    }
    job.variables[count] = nullptr;
}

pid_t start(Job& job) {
    inherit_environment(job);
    if (job.request.take_over) {
        apply_limits(job);
        dup2(job.streams[0], STDIN_FILENO);
        execve(job.arguments[0], job.arguments, job.variables);
        _exit(127);
    }
    // NOLINTBEGIN(clang-analyzer-*.vfork,clang-analyzer-unix.Vfork): the child only makes system calls.
    const pid_t pid = vfork();
    if (pid != 0) return pid;
    if (enter(job)) execve(job.arguments[0], job.arguments, job.variables);
    job.start_errno = errno;  // The parent sees this, since the two share their memory.
    _exit(127);
    // NOLINTEND(clang-analyzer-*.vfork,clang-analyzer-unix.Vfork)
}

}  // namespace

int main() {
    static Job job;
    serve(job, start);
}
