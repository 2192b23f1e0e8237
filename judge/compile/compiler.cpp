#include "compile/compiler.hpp"

#include <mutex>

#include "support/environment.hpp"

namespace judge {
namespace {

Run run_tool(Command command, milliseconds time_limit, const fs::path& folder, const Context& context,
             const File* output = nullptr) {
    const TempFolder scratch;
    command.environment.push_back("TMPDIR=" + scratch.path().string());
    const Limits limits{.cpu = time_limit, .wall = 2 * time_limit + 1s, .memory = 2 * GB, .output = 2 * GB};
    return Runner(context.stop)
        .run({.command = command, .limits = limits, .folder = folder, .output = output != nullptr ? output->fd() : -1});
}

[[noreturn]] void blame_compiler(const Run& run, const std::string& message) {
    const bool timed_out = run.stop == Stop::cpu || run.stop == Stop::wall;
    throw CompileError(fmt::format("the compiler {}{}\n{}", describe(run),
                                   timed_out ? "; --compile-time-limit allows more" : "", message));
}

bool is_script(const fs::path& program) try { return File::open(program).text(0, 2) == "#!"; } catch (const Error&) {
    return false;
}

Words find_tool(const Language& language, const Toolchain& toolchain) {
    std::string name = environment_variable(language.tool_variable, language.tool);
    if (language.is_cxx() && !toolchain.cxx.empty()) name = toolchain.cxx;
    if (const auto path = find_program(name)) return {*path};
    Words words = split_words(name);  // Such as "ccache g++".
    const auto path = words.empty() ? std::nullopt : find_program(words[0]);
    if (!path) fail("cannot find {}; install it, or name another in ${}", name, language.tool_variable);
    words[0] = *path;
    return words;
}

// The interpreter that a script such as pyenv's shim would start in the source's folder. The script is asked once,
// so that its choice holds in the empty folder of a run, and its start-up is not the solution's time.
Command behind_shim(const Build& build) {
    static std::mutex mutex;
    static std::map<std::string, Command> known;
    const fs::path folder = build.source.parent_path();
    const std::lock_guard lock(mutex);
    const std::string key = fmt::format("{} {} {}", shell_line(build.tool.arguments), folder.string(),
                                        stamp_of(folder / ".python-version"));
    if (known.contains(key)) return known[key];

    const File output = File::scratch();
    const Run run = run_tool(build.tool.with(build.language.reveal), 30s, folder, build.context, &output);
    if (!run.succeeded()) {
        fail("{} does not start in {}:\n{}", build.tool.arguments[0], folder.string(), trimmed(run.errors));
    }
    const std::string text = output.text();
    const auto words = split(text, '\0');
    const auto gap = std::ranges::find(words, "");
    Command real{.arguments = {words.begin(), gap}};
    if (gap == words.end() || real.arguments.empty() || !find_program(real.arguments[0])) return build.tool;
    for (const std::string_view entry : std::span(gap + 1, words.end())) {
        const std::string name(entry.substr(0, entry.find('=')));
        const bool is_passing = is_one_of(name, {"_", "PWD", "OLDPWD", "SHLVL", "TMPDIR"});
        if (!is_passing && entry != name + '=' + environment_variable(name)) real.environment.emplace_back(entry);
    }
    return known[key] = real;
}

// The standard, the defaults, the sanitizers if asked for, and then the user's own.
Words flags_for(const Language& language, const Toolchain& toolchain) {
    const bool applies = !toolchain.standard.empty() && contains(toolchain.standard, "++") == language.is_cxx();
    Words flags = {"-std=" + (applies ? toolchain.standard : language.standard), "-O2", "-DONLINE_JUDGE"};
    if (toolchain.debug) {
        append(flags, {"-O1", "-g", "-fno-omit-frame-pointer", "-fsanitize=address,undefined",
                       "-fno-sanitize-recover=undefined", "-D_GLIBCXX_ASSERTIONS"});
    }
    append(flags, toolchain.flags);
    return with_kit_headers(flags);
}

bool may_be_wrapper(const Words& tool) {
    const std::string name = fs::canonical(tool[0]).filename();
    return tool.size() > 1 || is_script(tool[0]) ||
           !(contains(name, "g++") || contains(name, "gcc") || contains(name, "clang"));
}

}  // namespace

Command Build::command(const Words& pattern, const fs::path& program, const Words& with_flags) const {
    Command command{.environment = contains(pattern, "{tool}") ? tool.environment : Words{}};
    for (const std::string& word : pattern) {
        append(command.arguments, word == "{tool}"      ? tool.arguments
                                  : word == "{flags}"   ? with_flags
                                  : word == "{source}"  ? Words{source}
                                  : word == "{program}" ? Words{program}
                                                        : Words{word});
    }
    return command;
}

std::string Build::run(Command command, const fs::path& output_folder) const {
    const Run run = run_tool(std::move(command), time_limit, fs::current_path(), context);
    const std::string here = (fs::current_path() / "").string();
    std::string message = here == "/" ? run.errors : replaced(run.errors, here, "");
    if (run.succeeded()) return message;
    require_disk_space(output_folder);
    if (contains(message, std::generic_category().message(ENOSPC))) fail("the disk is full:\n{}", message);
    if (run.exit_code == 0 || message.empty()) blame_compiler(run, message);
    throw CompileError(message);
}

Build plan_build(const fs::path& source, const Toolchain& toolchain, const Context& context) {
    const Language& language = *language_of(source);
    Build build{.source = absolute_path(source),
                .language = language,
                .tool = {.arguments = find_tool(language, toolchain)},
                .flags = language.takes_gcc_options() ? flags_for(language, toolchain) : Words{},
                .time_limit = toolchain.time_limit,
                .context = context};
    if (!language.reveal.empty() && is_script(build.tool.arguments[0])) build.tool = behind_shim(build);
    return build;
}

Words identity_of_tool(const Build& build) {
    const Words& tool = build.tool.arguments;
    Words parts = {JUDGE_VERSION, joined(build.language.build, " ")};
    for (const std::string& word : tool) append(parts, {word, stamp_of(find_program(word).value_or(word))});
    if (!build.language.takes_gcc_options()) return parts;
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH",
                             "COMPILER_PATH", "GCC_EXEC_PREFIX"}) {
        parts.push_back(environment_variable(name));
    }
    if (!may_be_wrapper(tool)) return parts;
    // With -###, the compiler only names itself and the commands that it would run, with any flags that were added.
    const Command question = build.tool.with({"-###", "-E", "-x", build.language.is_cxx() ? "c++" : "c", "-"});
    const Run answer = run_tool(question, build.time_limit, fs::current_path(), build.context);
    if (answer.stop != Stop::none) blame_compiler(answer, answer.errors);
    parts.push_back(answer.errors);
    for (const std::string_view line : split(answer.errors, '\n')) {
        if (line.starts_with(" /")) parts.push_back(stamp_of(split(line, ' ')[1]));
    }
    return parts;
}

Words with_kit_headers(Words flags) {
    // Not include/ itself: as a system folder, /usr/include would make every header look local.
    flags.push_back("-I" + installed("share/judge/include").string());
    return flags;
}

}  // namespace judge
