#include "workflow/run.hpp"

#include "grade/diagnosis.hpp"
#include "grade/judging.hpp"
#include "problem/workspace.hpp"
#include "process/console.hpp"
#include "testgen/run_input.hpp"
#include "testgen/timing.hpp"

namespace judge {
namespace {

RunReport play_dialogue(const Target& target, const Program& solution, const Test& test, const Context& context) {
    Rules rules = make_rules(target.settings, context);
    rules.keeps_everything = true;
    Worker worker(context.stop);
    RunReport report{.result = grade_test(worker, rules, solution, test), .has_verdict = true};
    report.succeeded = !is_failure(report.result.verdict);
    const auto rerun = [&](const Program& sanitized) { return grade_test(worker, rules, sanitized, test); };
    diagnose(report.result, solution, target.settings.toolchain, rerun, context);
    return report;
}

RunReport run_with_streams(const Target& target, const Program& solution, const Test& test, const Context& context) {
    const RunSettings& settings = target.settings.running;
    const bool uses_files = !settings.input_file.empty() || !settings.output_file.empty();
    const Paths sources = parts_of(target.source, target.settings.toolchain).files();
    std::optional<RecordedInput> typed;
    if (test.input.empty()) typed.emplace();
    Runner runner(context.stop);
    RunReport report;
    // Only the first run is shown, and hands over what it wrote. The problem's own files never leave the workspace.
    const auto run = [&](const Program& program, bool is_first) {
        const Workspace workspace(sources);
        const Path &folder = workspace.folder(), output_file = folder / settings.output_file;
        const File input = typed ? File::scratch() : File::holding(File::open(test.input)), ignored = File::scratch();
        if (!settings.input_file.empty()) File::create(folder / settings.input_file).write(input);
        if (is_file(output_file)) fs::remove(output_file);
        Launch launch{.command = program.command(solution_limits(settings, program, {})),
                      .limits = solution_limits(settings, program, {}),
                      .folder = folder,
                      .input = !typed     ? input.rewound()
                               : is_first ? typed->fd()
                                          : typed->again(),
                      .output = is_first ? 1 : ignored.fd(),
                      .errors = is_first ? 2 : -1};
        if (!is_first) return Result{.evidence = {.errors = runner.run(launch).errors}};
        launch.limits.wall = std::chrono::years(1);
        launch.limits.output = settings.output_limit.value_or(1024 * GB);
        std::optional<Run> ended;
        try {
            ended = runner.run(launch);
        } catch (const Cancelled&) {  // What it wrote so far is still the user's.
        }
        report.output_file = !uses_files            ? workspace.hand_over(context)
                             : is_file(output_file) ? read_file(output_file)
                                                    : "";
        if (!ended) throw Cancelled();
        report.succeeded = ended->succeeded();
        Result result = misconduct(*ended, launch.limits, {}).value_or(Result{});
        result.time = ended->cpu;
        result.memory = ended->memory;
        return result;
    };
    report.result = run(solution, true);
    diagnose(
        report.result, solution, target.settings.toolchain, [&](const Program& again) { return run(again, false); },
        context);
    return report;
}

}  // namespace

RunReport run_once(Target target, const std::string& input_name, const Context& context) {
    std::optional<InputReader> early;  // So that what is pasted during the compile is not cut short either.
    if (input_name.empty()) early.emplace();
    settle_time_limit(target, context);
    const Program solution = compile_solution(target.source, target.settings, context);
    if (!solution.warnings.empty() && asks_for_warnings(target.settings.toolchain)) context.warning(solution.warnings);
    const TempFolder folder;
    const Test test = test_for_run(target, input_name, folder.path(), context);
    const bool has_dialogue = !test.input.empty() && !target.settings.referees.interactor.empty();
    return (has_dialogue ? play_dialogue : run_with_streams)(target, solution, test, context);
}

int run_in_gdb(Target target, const std::string& input_name, const Context& context) {
    const std::optional<Path> gdb = find_program("gdb");
    if (!gdb) fail("cannot find gdb; install gdb");
    const Language* language = language_of(target.source);
    if (language != nullptr && !language->takes_gcc_options())
        fail("--gdb works on C and C++, and {} is neither", shown(target.source));
    if (!input_name.empty() && !target.settings.referees.interactor.empty())
        fail("--gdb cannot play an interactor; leave the input out, and reply by hand");
    const TempFolder folder;
    const Path input = input_name.empty() ? Path() : test_for_run(target, input_name, folder.path(), context).input;
    append(target.settings.toolchain.flags, {"-g", "-O0", "-D_GLIBCXX_ASSERTIONS"});
    const Program program = compile_solution(target.source, target.settings, context);

    const Workspace workspace(parts_of(target.source, target.settings.toolchain).files());
    const std::string& input_file = target.settings.running.input_file;
    if (!input.empty() && !input_file.empty()) File::create(workspace.folder() / input_file).write(File::open(input));
    Words command = {*gdb, "-quiet", "-cd", workspace.folder(), "-ex", "set debuginfod enabled off"};
    if (!input.empty()) append(command, {"-ex", "set args < " + shell_line({input})});
    append(command, {"-ex", "run", program.start.arguments[0]});
    const int code = run_in_foreground({command, program.start.environment}, target.settings.running.memory_limit);
    if (input_file.empty()) workspace.hand_over(context);
    return code;
}

}  // namespace judge
