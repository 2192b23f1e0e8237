#include "workflow/run.hpp"

#include "grade/diagnosis.hpp"
#include "grade/judging.hpp"
#include "process/console.hpp"
#include "testgen/suite.hpp"
#include "testgen/timing.hpp"

namespace judge {
namespace {

std::optional<File> input_named(const Target& target, const std::string& name, const Context& context) {
    if (name.empty()) return std::nullopt;
    if (is_file(name)) return open_input(name, target.settings.running);
    const Suite suite = suite_of(target, {.names = {name}}, context);
    if (suite.tests.size() > 1) fail("\"{}\" fits {} and {}", name, suite.tests[0].name, suite.tests[1].name);
    return open_input(suite.tests[0].input, target.settings.running);
}

}  // namespace

RunReport run_once(Target target, const std::string& input_name, const Context& context) {
    settle_time_limit(target, context);
    const RunSettings& settings = target.settings.running;
    const std::optional<File> input = input_named(target, input_name, context);
    const Program solution = compile_solution(target.source, target.settings, context);
    if (!solution.warnings.empty() && asks_for_warnings(target.settings.toolchain)) context.warning(solution.warnings);

    // The problem's files go in a folder of their own, where they can replace none of the user's.
    const TempFolder own;
    const bool uses_files = input && !settings.input_file.empty();
    if (uses_files) File::create(own.path() / settings.input_file).write(*input);
    std::optional<RecordedInput> typed;
    if (!input) typed.emplace();
    const auto launch_of = [&](const Program& program, int from) {
        Limits limits = solution_limits(settings, program, {});
        limits.wall = std::chrono::years(1);
        limits.output = settings.output_limit.value_or(1024 * GB);
        return Launch{.command = program.command(limits),
                      .limits = limits,
                      .folder = uses_files ? own.path() : current_folder(),
                      .input = from};
    };

    Launch launch = launch_of(solution, input ? input->rewound() : typed->fd());
    launch.output = 1;
    launch.errors = 2;
    Runner runner(context.stop);
    const Run run = runner.run(launch);
    RunReport report{.result = misconduct(run, launch.limits, {}).value_or(Result{}), .exited_with_0 = run.succeeded()};
    report.result.time = run.cpu;
    report.result.memory = run.memory;
    if (uses_files && is_file(own.path() / settings.output_file))
        report.output_file = read_file(own.path() / settings.output_file);

    const int again = input ? input->rewound() : typed->again();
    const auto rerun = [&](const Program& sanitized) {
        const File ignored = File::scratch();
        Launch quiet = launch_of(sanitized, again);
        quiet.output = ignored.fd();
        quiet.limits = solution_limits(settings, sanitized, {});
        return Result{.evidence = {.errors = runner.run(quiet).errors}};
    };
    diagnose(report.result, solution, target.settings.toolchain, rerun, context);
    return report;
}

int run_in_gdb(Target target, const std::string& input_name, const Context& context) {
    const std::optional<Path> gdb = find_program("gdb");
    if (!gdb) fail("cannot find gdb; install gdb");
    const Language* language = language_of(target.source);
    if (language != nullptr && !language->takes_gcc_options())
        fail("--gdb works on C and C++, and {} is neither", shown(target.source));
    const std::optional<File> input = input_named(target, input_name, context);
    append(target.settings.toolchain.flags, {"-g", "-O0", "-D_GLIBCXX_ASSERTIONS"});
    const Program program = compile_solution(target.source, target.settings, context);

    Words command = {*gdb, "-quiet", "-ex", "set debuginfod enabled off"};
    if (input) append(command, {"-ex", "set args < " + shell_line({input->path()})});
    append(command, {"-ex", "run", program.start.arguments[0]});
    return run_in_foreground({command, program.start.environment}, target.settings.running.memory_limit);
}

}  // namespace judge
