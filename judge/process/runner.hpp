// Runs programs under limits, with no shell, and leaves none behind whatever becomes of the judge.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>

#include "process/launcher/protocol.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace judge {

using protocol::Stop;
using std::chrono::microseconds;
using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

inline double seconds(microseconds time) { return std::chrono::duration<double>(time).count(); }

struct Command {
    Words arguments;        // The first is the program's path.
    Words environment;      // NAME=value, on top of the judge's own.
    bool resident = false;  // The program has launcher/resident.cpp linked in.

    Command with(const Words& more_arguments) const;
};

struct Limits {
    milliseconds cpu;
    milliseconds wall;
    int64_t memory_kb;
    int64_t stack_kb;  // 0 leaves it as it is.
    int64_t file_bytes;
};

struct Launch {
    Command command;
    Limits limits;
    fs::path folder;
    int input = -1;   // -1 is empty.
    int output = -1;  // -1 joins stderr.
    int core = -1;    // -1 is any.
};

struct Outcome {
    Stop stop = Stop::none;
    int exit_code = 0;
    int signal = 0;
    microseconds cpu{};
    microseconds wall{};
    int64_t memory_kb = 0;
    std::string errors;  // Of a long stderr, the start and the end.

    bool succeeded() const { return stop == Stop::none && exit_code == 0 && signal == 0; }
};

// "exited with code 3", "crashed with SIGSEGV (segmentation fault: ...)", "timed out after 2.0 s"
std::string describe(const Outcome& outcome);

// As a shell would find it, except that the result is absolute.
std::optional<fs::path> find_program(const std::string& name);

struct Pipe {
    Pipe();
    Descriptor reading, writing;
};

// Runs one program at a time, for one thread.
class Runner {
public:
    // With `forking`, a resident program is executed once and forked for each run.
    explicit Runner(bool forking = false);
    ~Runner();

    // Throws Cancelled once the program is gone, if the switch in cancel.hpp is set.
    Outcome run(const Launch& launch);

    // The same in steps, for a caller with its own poll loop.
    void start(const Launch& launch);
    int errors_fd() const { return errors_.reading.get(); }  // When readable, call read_errors().
    int done_fd() const;                                     // When readable, finish() will not block.
    void read_errors();
    void stop();
    Outcome finish();

private:
    class Launcher;

    Launcher& launcher_for(const Launch& launch);

    bool forking_;
    Descriptor nothing_;
    Pipe errors_;
    std::string program_, errors_head_, errors_tail_;
    std::unique_ptr<Launcher> ordinary_;
    std::map<Words, std::unique_ptr<Launcher>> residents_;
    Launcher* running_ = nullptr;
};

}  // namespace judge
