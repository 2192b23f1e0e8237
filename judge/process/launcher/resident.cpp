// Linked into compiled programs, where it does nothing unless the judge asks. Then the program stops before its first
// constructor and becomes a launcher that forks itself for each run: no exec, and yet every global is fresh.
#include <sys/syscall.h>
#include <unistd.h>

#include <cstring>

#include "supervisor.hpp"

// The C library's fork, under a name that no user's global can have.
extern "C" pid_t __fork();  // NOLINT(bugprone-reserved-identifier)

namespace {

using judge::launcher::Job;

pid_t start(Job& job) {
    const pid_t pid = __fork();
    if (pid == 0 && !enter(job)) syscall(SYS_exit_group, 127);
    return pid;
}

void reside(int count, char** arguments, char** environment) {
    if (environment[0] == nullptr || std::strcmp(environment[0], judge::protocol::RESIDENT_MARK) != 0) return;
    environment[0][0] = '_';  // Programs that this one starts are not asked to.
    static Job job;
    syscall(SYS_write, judge::protocol::CONTROL_FD, "!", 1);
    serve(job, start);
    for (int i = 0; i < count; ++i) arguments[i] = job.arguments[i];
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const BEFORE_CONSTRUCTORS)(int, char**, char**) = reside;

}  // namespace
