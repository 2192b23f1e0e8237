#include "compile/compile.hpp"

#include "compile/dependencies.hpp"
#include "compile/lacks.hpp"
#include "compile/precompile.hpp"
#include "problem/decode.hpp"

namespace judge {
namespace {

// The largest stack that a runtime is told of: Java takes no more, and each needs some room beyond what it knows.
constexpr Bytes LARGEST_RUNTIME_STACK = GB, RUNTIME_STACK_MARGIN = 2 * MB;

// Builds into `folder`, and returns the compiler's warnings.
std::string run_build(const Build& build, const Words& tool_identity, const Path& folder) {
    if (build.language.build.empty()) return "";
    const TempFolder scratch;
    const Precompiled header = precompile_for(build, tool_identity, scratch.path());
    build.context.step("compiling " + shown(build.source));
    Placeholders values = build.placeholders(folder);
    values["{source}"] = {header.source};
    values["{flags}"] = header.flags;
    append(values["{flags}"], build.flags);
    append(values["{flags}"], listing_flags(build, folder));
    const Path copy = values.contains("{class_source}") ? Path(values["{class_source}"][0]) : header.source;
    if (copy != header.source) replace_file(copy, open_as_text(build.source).text());
    const auto in_users_terms = [&](const std::string& message) {
        return replaced(replaced(message, copy.string(), shown(build.source)), shown(copy), shown(build.source));
    };
    try {
        return in_users_terms(build.run(build.command(build.language.build, values), folder));
    } catch (const CompileError& error) {
        throw CompileError(in_users_terms(error.what()));
    }
}

// A slip of the keyboard is no matter of standards, and its errors should not wait for more compiles.
bool is_plain_slip(std::string_view errors) {
    const std::string_view rest = errors.substr(std::min(errors.size(), errors.find("error: ")));
    const auto first_mentions = [&](const char* words) { return contains(rest.substr(0, rest.find('\n')), words); };
    const auto removed_names = {"gets",    "random_shuffle", "auto_ptr", "ary_function",
                                "bind1st", "bind2nd",        "ptr_fun",  "mem_fun"};
    const auto slips = {"not declared",    "undeclared",  "has no member", ";",
                        "at end of input", "ld returned", "linker",        "No such file"};
    return rest.empty() ||
           (std::ranges::any_of(slips, first_mentions) && std::ranges::none_of(removed_names, first_mentions));
}

// The newest standard before the one in use under which the source compiles.
std::optional<std::string> older_standard(const Path& source, Toolchain toolchain, const Context& context) {
    const Words years = {"20", "17", "14", "11", "98"};
    const auto in_use = std::ranges::find_if(years, [&](auto& year) { return toolchain.standard.ends_with(year); });
    for (auto year = (in_use == years.end() ? years.begin() : in_use) + 1; year != years.end(); ++year) {
        toolchain.standard = "c++" + *year;
        const Build build = plan_build(source, toolchain, context);
        try {
            context.progress("trying " + toolchain.standard);
            build.run(build.tool.with(SortedFlags(build.flags).compiling).with({"-fsyntax-only", build.source}),
                      cache_folder());
            return toolchain.standard;
        } catch (const CompileError&) {  // On to the next.
        }
    }
    return std::nullopt;
}

bool mentions_constants(const Path& file, const Toolchain& toolchain) {
    if (toolchain.constants.empty() || !is_file(file)) return false;
    const std::string text = read_file(file);
    return std::ranges::any_of(toolchain.constants, [&](auto& constant) { return contains(text, constant.first); });
}

// A package's program may be a folder, and may hold constants. Those are filled in on a copy.
Program compile_from_package(const Path& path, Toolchain toolchain, const Context& context) {
    Paths files = is_folder(path) ? Paths(fs::recursive_directory_iterator(path), {}) : files_behind(path, toolchain);
    std::erase_if(files, [&](const Path& file) { return !is_file(file) || !file.lies_in(path.parent_path()); });
    Path home = path;
    if (std::ranges::any_of(files, [&](auto& file) { return mentions_constants(file, toolchain); })) {
        Words names_and_texts;
        for (const Path& file : files) {
            append(names_and_texts, {file.lexically_relative(path.parent_path()), read_file(file)});
            for (const auto& [name, value] : toolchain.constants)
                names_and_texts.back() = replaced(names_and_texts.back(), name, value);
        }
        const auto copy = cached(key_of(names_and_texts), context.stop, [&](const Path& folder) {
            for (size_t i = 0; i < names_and_texts.size(); i += 2)
                replace_file(folder / "copy" / names_and_texts[i], names_and_texts[i + 1]);
            return Provenance{};
        });
        home = copy->folder / "copy" / path.filename();
    }
    const Paths sources = is_folder(home) ? sources_in(home) : Paths{home};
    toolchain.constants.clear();
    toolchain.flags.insert(toolchain.flags.end(), sources.begin() + 1, sources.end());
    Program program = compile(sources[0], toolchain, context);
    program.source = path;
    return program;
}

Program program_of(const Build& build, const Toolchain& toolchain) {
    const Path& path = build.source;
    const Context& context = build.context;
    const Words tool_identity = identity_of_tool(build);
    Paths known;
    const auto current_key = [&] {
        Words parts = tool_identity;
        append(parts, build.flags);
        known = files_behind(path, toolchain);
        for (const Path& file : known) append(parts, {file, is_file(file) ? fingerprint(file) : ""});
        return key_of(parts);
    };
    const std::string key = current_key();
    const auto entry = cached(key, context.stop, [&](const Path& folder) {
        const auto start = std::chrono::system_clock::now();
        replace_file(folder / "warnings", run_build(build, tool_identity, folder));
        // The compiler also lists what the key lacks: system headers, and any included through a macro.
        Paths read = take_files_read(build, folder);
        std::erase_if(read, [&](const Path& file) { return file.filename() == path.filename() && !is_file(file); });
        const bool reusable = !any_changed_since(read, start) && current_key() == key;
        std::erase_if(read, [&](const Path& file) { return contains(known, file); });
        return Provenance{.inputs = read, .reusable = reusable};
    });
    for (const Path& file : entry->inputs) context.uses(file);

    const Placeholders values = build.placeholders(entry->folder);
    Program program{.source = path,
                    .language = &build.language,
                    .start = build.command(build.language.run, values),
                    .placeholders = values,
                    .build_command = filled_in(build.language.build, values),
                    .warnings = read_file(entry->folder / "warnings"),
                    .identity = key + entry->state + joined(build.language.run, " "),
                    .sanitized = toolchain.debug && build.language.takes_gcc_options(),
                    .entry = entry};
    if (program.sanitized) {
        append(program.start.environment,
               {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1", "UBSAN_OPTIONS=print_stacktrace=1"});
    }
    if (toolchain.debug && contains(build.lacks, SANITIZERS))
        context.warning("this compiler has no sanitizers, so only the standard library's own checks are on");
    if (os::customs().libraries_come_from_path && !build.tool.arguments.empty()) {
        program.start.environment.push_back(fmt::format("PATH={}{}{}",
                                                        Path(build.tool.arguments[0]).parent_path().string(),
                                                        os::customs().list_separator, environment_variable("PATH")));
    }
    return program;
}

}  // namespace

Command Program::command(const Limits& limits) const {
    if (language == nullptr || language->run.size() + language->environment.size() == 1) return start;
    Placeholders values = placeholders;
    const Bytes stack = std::min({limits.stack, largest_stack(), LARGEST_RUNTIME_STACK}) - RUNTIME_STACK_MARGIN;
    values["{memory}"] = {std::to_string(std::max<int64_t>(2, (limits.memory - extra_memory()) / MB))};
    values["{stack_kb}"] = {std::to_string(stack / KB)};
    Command command{.arguments = filled_in(language->run, values), .environment = start.environment};
    command.arguments[0] = start.arguments[0];
    append(command.environment, filled_in(language->environment, values));
    return command;
}

Program compile(const Path& source, const Toolchain& toolchain, const Context& context) {
    const Path path = absolute_path(source);
    if (is_folder(path) || mentions_constants(path, toolchain)) return compile_from_package(path, toolchain, context);
    if (!is_file(path)) fail("{}: no such file", shown(path));
    if (language_of(path) == nullptr) {
        if (!find_program(path)) fail("{}: neither a source in a known language nor an executable", shown(path));
        return {.source = path, .start = {.arguments = {path}}, .identity = fingerprint(path)};
    }
    if (is_utf16(File::open(path))) {
        throw CompileError(shown(path) + " is saved as UTF-16, which compilers cannot read; save it as UTF-8");
    }
    return with_build(path, toolchain, context, [&](const Build& build) { return program_of(build, toolchain); });
}

Program compile_solution(const Path& source, const Settings& settings, const Context& context) try {
    Program program = compile(source, settings.toolchain, context);
    const Bytes declared = declared_memory(program.start.arguments[0]), limit = settings.running.memory_limit;
    if (declared > limit + program.extra_memory()) {
        context.warning(
            fmt::format("{} declares {} of static arrays, over the limit of {}. Only touched memory counts "
                        "here, but some judges refuse it",
                        shown(source), size_text(declared), size_text(limit)));
    }
    return program;
} catch (CompileError& error) {
    if (language_of(source)->is_cxx() && !is_plain_slip(error.what())) {
        const std::optional<std::string> standard = older_standard(source, settings.toolchain, context);
        if (standard) error.hint = "it compiles under an older standard; pass --std " + *standard;
    }
    throw;
}

std::optional<Program> compile_helper(const Path& source, std::string_view role, Toolchain toolchain,
                                      const Context& context) {
    if (source.empty()) return std::nullopt;
    toolchain.debug = false;
    if (os::customs().programs_print_crlf)
        toolchain.flags.emplace_back("-DFOR_LINUX");  // Or testlib would demand CRLF.
    if (!contains(toolchain.standard, "++2")) toolchain.standard.clear();
    if (!is_file(source) && !is_folder(source)) fail("the {} {} does not exist", role, shown(source));
    try {
        return compile(source, toolchain, context);
    } catch (const CompileError& error) {
        fail("the {} {} does not compile:\n{}", role, shown(source), error.what());
    }
}

Paths headers_read_by(const Path& source, const Toolchain& toolchain, const Context& context) {
    const TempFolder scratch;
    const Path list = scratch.path() / "list";
    with_build(source, toolchain, context, [&](const Build& build) {
        const Words compiling = SortedFlags(build.flags).compiling;
        build.run(build.tool.with(compiling).with({build.source, "-M", "-MT", "made", "-MF", list}), scratch.path());
    });
    return take_make_rule(list);
}

void compile_alone(const std::string& text, const Path& source, const Toolchain& toolchain, const Context& context) {
    const TempFolder temporary;
    const Path& folder = temporary.path();
    Context quiet = context;
    quiet.step = context.progress;
    Build build = plan_build(source, toolchain, quiet);
    const Words tool_identity = identity_of_tool(build), all_flags = std::exchange(build.flags, {});
    build.source = folder / ("bundle" + source.extension().string());
    replace_file(build.source, text);
    for (size_t i = 0; i < all_flags.size(); ++i) {
        const std::string& flag = all_flags[i];
        if (is_one_of(flag, {"-iquote", "-isystem", "-idirafter", "-include"})) ++i;
        const bool names_files = flag.starts_with("-I") || flag.starts_with("-i") || language_of(flag) != nullptr;
        if (!names_files || (flag.starts_with("-idirafter") && flag == bits_header_flag())) build.flags.push_back(flag);
    }
    append(build.tool.environment, {"CPATH=", "CPLUS_INCLUDE_PATH=", "C_INCLUDE_PATH="});
    try {
        run_build(build, tool_identity, folder);
    } catch (const CompileError& error) {
        throw CompileError(replaced(error.what(), (folder / "").string(), ""));
    }
}

}  // namespace judge
