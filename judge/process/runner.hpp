// Runs programs under limits, with no shell, and leaves none behind whatever becomes of the judge.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>

#include "process/launcher/protocol.hpp"
#include "support/error.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace judge {

using namespace std::chrono_literals;
using protocol::Stop;
using std::chrono::microseconds;
using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

inline double seconds(microseconds time) { return std::chrono::duration<double>(time).count(); }

struct Command {
    Words arguments;    // The first is the program's path.
    Words environment;  // NAME=value, on top of the judge's own.

    Command with(const Words& more_arguments) const;
};

struct Limits {
    milliseconds cpu;
    milliseconds wall;  // CPU time plus time asleep. Waiting for a core on a busy machine does not count.
    Bytes memory;
    Bytes stack;   // 0 leaves it as it is.
    Bytes output;  // For any one file. A program may write one byte more, which shows that it went over.
};

struct Launch {
    Command command;
    Limits limits;
    fs::path folder;
    int input = -1;         // -1 is empty.
    int output = -1;        // -1 joins stderr.
    int errors = -1;        // -1 is kept in the Run.
    int core = -1;          // -1 is any.
    bool may_fork = false;  // It is one of many runs, so it may start as a copy of a paused program.
};

// How a program ended.
struct Run {
    Stop stop = Stop::none;
    int exit_code = 0;
    int signal = 0;
    microseconds cpu{};
    microseconds wall{};
    Bytes memory;
    std::string errors;   // Of a long stderr, the start and the end.
    bool forked = false;  // Its memory then lacks the few megabytes of libraries that it never touched again.

    bool succeeded() const { return stop == Stop::none && exit_code == 0 && signal == 0; }
};

// "exited with code 3", "crashed with SIGSEGV (segmentation fault: ...)", "timed out after 2.0 s"
std::string describe(const Run& run);

// As a shell would find it, except that the result is absolute.
std::optional<fs::path> find_program(const std::string& name);

// The largest stack that a program can be given here. It first lifts the hard limit, if the judge has the right.
Bytes largest_stack();

struct Pipe {
    Pipe();
    Descriptor reading, writing;
};

class Launcher;

// Runs one program at a time, for one thread.
class Runner {
public:
    explicit Runner(std::stop_token stop);
    ~Runner();

    // If the token stops, it ends the program and throws Cancelled.
    Run run(const Launch& launch);

    // The same in steps, for a caller with its own poll loop.
    void start(const Launch& launch);
    int errors_fd() const { return errors_.reading.get(); }  // When readable, call read_errors().
    int done_fd() const;                                     // When readable, finish() will not block.
    const std::stop_token& token() const { return stop_; }
    void read_errors();
    void stop();
    Run finish();

private:
    class FastStart;

    void start_on(Launcher* paused, const Launch& launch);

    std::stop_token stop_;
    Descriptor nothing_;
    Pipe errors_;
    std::string program_, errors_head_, errors_tail_;
    std::unique_ptr<Launcher> plain_;
    std::map<Words, std::unique_ptr<FastStart>> fast_starts_;
    Launcher* running_ = nullptr;
};

}  // namespace judge
