#include "grade/worker.hpp"

#include <algorithm>

namespace judge {
namespace {

using namespace std::chrono_literals;

// A little more than the memory limit, so that endless recursion passes that limit before it overflows the stack.
constexpr int64_t STACK_SLACK_KB = 4 * KB;

Limits limits_of(milliseconds cpu, int64_t memory_kb, int64_t file_bytes) {
    return {cpu, 3 * cpu + 1s, memory_kb, memory_kb + STACK_SLACK_KB, file_bytes};
}

}  // namespace

Limits solution_limits(const Options& options, int64_t answer_bytes) {
    // One byte more is what shows that the output went over.
    const int64_t file_bytes = options.output_bytes.value_or(std::max(64 * MB, 2 * answer_bytes)) + 1;
    if (!options.toolchain.debug) return limits_of(options.time_limit, options.memory_kb, file_bytes);
    Limits limits = limits_of(5 * options.time_limit + 1s, 4 * options.memory_kb + 512 * KB, file_bytes);
    limits.stack_kb = 3 * options.memory_kb;  // Overflows first, so that the sanitizer can name the recursion.
    return limits;
}

Limits helper_limits(const Options& options) {
    const milliseconds cpu = options.helper_time_limit.value_or(std::max<milliseconds>(5s, 5 * options.time_limit));
    Limits limits =
        limits_of(cpu, std::max(2 * MB, options.memory_kb), std::max(KB * MB, options.output_bytes.value_or(0)));
    limits.stack_kb = std::max(512 * KB, options.memory_kb);
    limits.wall = 2 * cpu;
    return limits;
}

Attempt attempt(Worker& worker, Launch launch, const Options& options, const File& input, File& standard_output) {
    launch.folder = worker.folder.emptied();
    if (options.input_file.empty()) {
        launch.input = input.rewound();
    } else {
        File::create(launch.folder / options.input_file).write(input);
    }
    standard_output.clear();
    launch.output = standard_output.fd();
    Attempt result{worker.runner.run(launch), {}};
    if (!options.output_file.empty()) {
        require_disk_space(launch.folder);
        const fs::path path = launch.folder / options.output_file;
        if (is_file(path)) result.named_output = File::open(path);
    }
    return result;
}

void blame(std::string_view role, const Program& program, std::string_view what, std::string_view said) {
    said = trimmed(said);
    fail("the {} {} {}{}{}", role, shown(program.source), what, said.empty() ? "" : ":\n", said);
}

}  // namespace judge
