// `judge run`: one run with the real standard streams, and no verdict on its output.
#include "cli/commands/command.hpp"
#include "cli/console/input.hpp"
#include "cli/report/views.hpp"
#include "solution/explain/explain.hpp"

namespace judge {
namespace {

Test named_test(const Target& target, const std::string& name, const Context& context) {
    if (is_file(name)) return test_named(Listing(absolute_path(name).parent_path()), Path(name).filename());
    const Suite suite = suite_of(target, {.names = {name}}, context);
    if (suite.tests.size() > 1) fail("\"{}\" fits {} and {}", name, suite.tests[0].name, suite.tests[1].name);
    return suite.tests[0];
}

// What is piped or typed. If nothing is piped, the user's own `input_file` serves.
Path given_input(const Path& input_file, const Path& folder, const Context& context) {
    InputReader reader;
    if (reader.is_typed() && is_file(input_file)) return input_file;
    if (reader.is_typed()) context.step(fmt::format("type the input, then press {}", os::platform().end_of_input));
    const File given = reader.all(context.stop);
    if (given.end() == 0 && is_file(input_file)) return input_file;
    File::create(folder / "given").write(given);
    return folder / "given";
}

// `name` is a file or a test. Without one, standard input is read to its end only if it has to become a file: the
// problem's own, or an interactor's. The test's input is a copy in `folder`, or empty to pass standard input on.
Test test_for_run(const Target& target, const std::string& name, const Path& folder, const Context& context) {
    const RunSettings& settings = target.settings.running;
    const bool asks_for_interactor = target.has_flag("interactor") && !target.settings.referees.interactor.empty();
    if (name.empty() && settings.input_file.empty() && !asks_for_interactor) return {};
    Test test = name.empty() ? Test{.name = "stdin", .input = given_input(settings.input_file, folder, context)}
                             : named_test(target, name, context);
    File::create(folder / "input").write(open_input(test.input, settings));
    test.input = folder / "input";
    return test;
}

RunReport play_dialogue(const TimedTarget& target, const Program& solution, const Test& test, const Context& context) {
    Grading grading = prepare_grading(target.settings, context);
    grading.keeps_everything = true;
    Worker worker(context.stop);
    RunReport report{.result = grade_test(worker, grading, solution, test), .has_verdict = true};
    report.succeeded = !is_failure(report.result.verdict);
    const auto rerun = [&](const Program& sanitized) { return grade_test(worker, grading, sanitized, test); };
    diagnose(report.result, solution, target.settings.toolchain, rerun, context);
    return report;
}

// Puts the input into the folder too, if the problem wants it there.
Launch launch_in(const Path& folder, const Program& program, const File& input, const RunSettings& settings) {
    if (!settings.input_file.empty()) File::create(folder / settings.input_file).write(input);
    if (is_file(folder / settings.output_file)) fs::remove(folder / settings.output_file);
    const Limits limits = solution_limits(settings, program, {});
    return {.command = program.command(limits).writing_in(folder),
            .limits = limits,
            .folder = folder,
            .input = input.rewound()};
}

// The run that the user sees. The problem's own files never leave the workspace, and all others are handed over.
RunReport run_openly(Launch launch, const Workspace& workspace, const RunSettings& settings, const Context& context) {
    launch.output = 1;
    launch.errors = 2;
    launch.limits.wall = std::chrono::years(1);
    launch.limits.output = settings.output_limit.value_or(1024 * GB);
    std::optional<Run> ended;
    try {
        ended = Runner(context.stop).run(launch);
    } catch (const Cancelled&) {  // What it wrote so far is still the user's.
    }
    const bool uses_files = !settings.input_file.empty() || !settings.output_file.empty();
    RunReport report{.output_file = uses_files ? read_if_there(workspace.folder() / settings.output_file)
                                               : workspace.copy_back(context)};
    if (!ended) throw Cancelled();
    report.succeeded = ended->succeeded();
    report.result = run_failure(*ended, launch.limits, {}).value_or(Result{});
    report.result.time = ended->cpu;
    report.result.memory = ended->memory;
    return report;
}

// Each run has a workspace of its own, and a copy of the test or else the judge's standard input.
RunReport run_with_streams(const TimedTarget& target, const Program& solution, const Test& test,
                           const Context& context) {
    const RunSettings& settings = target.settings.running;
    const Paths sources = parts_of(target.source, target.settings.toolchain).files();
    std::optional<RecordedInput> typed;
    if (test.input.empty()) typed.emplace();
    const auto run = [&](const Program& program, bool is_repeat) -> RunReport {
        const Workspace workspace(sources, program.start.confinement.has_value());
        const File input = typed ? File::scratch() : File::holding(File::open(test.input));
        Launch launch = launch_in(workspace.folder(), program, input, settings);
        if (typed) launch.input = is_repeat ? typed->again() : typed->fd();
        if (!is_repeat) return run_openly(launch, workspace, settings, context);
        const File ignored = File::scratch();  // Of a repeat, only stderr is kept.
        launch.output = ignored.fd();
        return {.result = {.evidence = {.errors = Runner(context.stop).run(launch).errors}}};
    };
    RunReport report = run(solution, false);
    const auto rerun = [&](const Program& sanitized) { return run(sanitized, true).result; };
    diagnose(report.result, solution, target.settings.toolchain, rerun, context);
    return report;
}

RunReport run_once(const Selection& selection, const std::string& input_name, const Context& context) {
    std::optional<InputReader> early;  // So that what is pasted during the compile is not cut short either.
    if (input_name.empty()) early.emplace();
    const TimedTarget target(resolve(selection), context);
    const Program solution = compile_solution(target.source, target.settings, context);
    const std::string& warnings = solution.remarks.warnings;
    if (!warnings.empty() && GccFlags(target.settings.toolchain.flags).ask_for_warnings) context.warning(warnings);
    const TempFolder folder;
    const Test test = test_for_run(target, input_name, folder.path(), context);
    const bool has_dialogue = !test.input.empty() && !target.settings.referees.interactor.empty();
    return (has_dialogue ? play_dialogue : run_with_streams)(target, solution, test, context);
}

// Opens gdb on a debug build, and starts it on that input. Returns gdb's exit code.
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
    if (program.start.confinement) fail("gdb cannot run a confined program; pass --no-confine");

    const Workspace workspace(parts_of(target.source, target.settings.toolchain).files());
    const std::string& input_file = target.settings.running.input_file;
    if (!input.empty() && !input_file.empty()) File::create(workspace.folder() / input_file).write(File::open(input));
    Words command = {*gdb, "-quiet", "-cd", workspace.folder(), "-ex", "set debuginfod enabled off"};
    if (!input.empty()) append(command, {"-ex", "set args < " + shell_line({input})});
    append(command, {"-ex", "run", program.start.arguments[0]});
    const Bytes stack = program.stack_limit.value_or(target.settings.running.memory_limit);
    const int code = run_in_foreground({.command = {command, program.start.environment}, .limits = {.stack = stack}});
    if (input_file.empty()) workspace.copy_back(context);
    return code;
}

Exit run_program(const Call& call) {
    Operands operands = take_target(call, MoreOperands::test_names);
    if (operands.rest.size() > 1) throw UsageError("name one input at most");
    const std::string input = operands.rest.empty() ? "" : operands.rest[0];
    operands.selection.needs_tests = !input.empty() && !is_file(input);
    const Context context = showing_errors(call.context, call.terminal, &Terminal::print_aside);
    try {
        if (call.has("--gdb")) {
            const int code = run_in_gdb(resolve(operands.selection), input, context);
            if (context.stop.stop_requested()) context.resume_after_interrupt();  // That Ctrl-C was for gdb.
            return code == 0 ? Exit::ok : Exit::solution_failed;
        }
        const RunReport report = run_once(operands.selection, input, context);
        print_report(call.terminal, report);
        return report.succeeded ? Exit::ok : Exit::solution_failed;
    } catch (const CompileError& error) {
        call.terminal.print_aside(refusal_text(call.terminal, operands.selection.target, error));
        return Exit::solution_failed;
    }
}

}  // namespace

const Subcommand RUN_COMMAND = {
    .name = "run",
    .summary = "Compile a solution and run it on what you type, or on one input",
    .examples = {"judge run", "judge run a.cpp < big.in", "judge run a.cpp sample-2 --gdb"},
    .operands = {TARGET_OPERAND, {"[INPUT]", "A file, or a test's name (default: standard input)"}},
    .options = {PROBLEM_OPTION, {"--gdb", "", "Start a debug build in gdb"}},
    .settings = Scope::judging,
    .usual_settings = {"-t", "-m", "-D", "--debug"},
    .run = run_program,
};

}  // namespace judge
