#include "compile/compile.hpp"

#include "compile/dependencies.hpp"
#include "compile/includes.hpp"
#include "problem/decode.hpp"
#include "process/executable.hpp"

namespace judge {
namespace {

using WallClock = std::chrono::system_clock;

bool any_changed_since(const Paths& files, WallClock::time_point start) {
    return std::ranges::any_of(files, [&](const fs::path& file) { return changed_since(file, start); });
}

// A failure is kept like a success, so that it costs its time once. The real compile will say what is wrong.
Provenance precompile(Build build, const fs::path& folder) try {
    build.context.step("precompiling bits/stdc++.h, once for these flags");
    build.time_limit = std::max<milliseconds>(build.time_limit, 2min);
    const auto start = WallClock::now();
    replace_file(folder / "all.h", "#include <bits/stdc++.h>\n");
    // A second #include cannot use the precompiled header, and needs a real one in its place.
    replace_file(folder / "bits/stdc++.h", "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n");
    build.run(build.tool.with(build.flags)
                  .with({"-c", "-x", "c++-header", folder / "all.h", "-o", folder / "bits/stdc++.h.gch"})
                  .with({"-MD", "-MT", "made", "-MF", folder / "inputs"}),
              folder);
    Paths inputs = take_make_rule(folder / "inputs");
    std::erase(inputs, folder / "all.h");
    return {.inputs = inputs, .reusable = !any_changed_since(inputs, start)};
} catch (const CompileError&) {
    fs::remove_all(folder / "bits");
    return {};
}

// Null if this build cannot use one. The header is offered with -I, not forced with -include, so the compiler passes
// it over when the source defines a macro such as _GLIBCXX_DEBUG first.
std::shared_ptr<const CacheEntry> precompiled_header(Build build, Words identity) try {
    build.flags = SortedFlags(build.flags).compiling;
    const bool is_clang =
        contains(fs::canonical(build.tool.arguments[0]).filename().string() + joined(identity, " "), "clang");
    if (!build.language.is_cxx() || is_clang ||
        !sources_of(build.source, search_path(build.flags)).system_headers.contains("bits/stdc++.h")) {
        return nullptr;
    }
    append(identity, build.flags);
    return cached(key_of(identity), build.context.stop,
                  [&](const fs::path& folder) { return precompile(build, folder); });
} catch (const Error&) {
    return nullptr;  // Only speed is lost.
}

// Leaves "program" and "warnings", and returns the files that the compiler read.
Paths make_program(const Build& build, const Words& tool_identity, const fs::path& folder) {
    const auto header = precompiled_header(build, tool_identity);
    build.context.step("compiling " + shown(build.source));
    Words flags = header ? Words{"-I" + header->folder.string()} : Words{};
    append(flags, build.flags);
    append(flags, listing_flags(build, folder));
    replace_file(folder / "warnings",
                 build.run(build.command(build.language.build, folder / "program", flags), folder));
    return take_files_read(build, folder);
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
std::optional<std::string> older_standard(const fs::path& source, Toolchain toolchain, const Context& context) {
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

}  // namespace

Program compile(const fs::path& source, const Toolchain& toolchain, const Context& context) {
    const fs::path path = absolute_path(source);
    if (!is_file(path)) fail("{}: no such file", shown(path));
    if (language_of(path) == nullptr) {
        if (!find_program(path)) fail("{}: neither a source in a known language nor an executable", shown(path));
        return {.source = path, .command = {.arguments = {path}}, .identity = fingerprint(path)};
    }
    if (is_utf16(File::open(path))) {
        throw CompileError(shown(path) + " is saved as UTF-16, which compilers cannot read; save it as UTF-8");
    }

    const Build build = plan_build(path, toolchain, context);
    const Words tool_identity = identity_of_tool(build);
    Paths known;
    const auto current_key = [&] {
        Words parts = tool_identity;
        append(parts, build.flags);
        known = files_behind(path, toolchain);
        for (const fs::path& file : known) append(parts, {file, is_file(file) ? fingerprint(file) : ""});
        return key_of(parts);
    };
    const std::string key = current_key();
    const auto entry = cached(key, context.stop, [&](const fs::path& folder) {
        const auto start = WallClock::now();
        // The compiler also lists what the key lacks: system headers, and any included through a macro.
        Paths read = make_program(build, tool_identity, folder);
        const bool reusable = !any_changed_since(read, start) && current_key() == key;
        std::erase_if(read, [&](const fs::path& file) { return contains(known, file); });
        return Provenance{.inputs = read, .reusable = reusable};
    });
    for (const fs::path& file : entry->inputs) context.uses(file);

    Program program{.source = path,
                    .command = build.command(build.language.run, entry->folder / "program"),
                    .warnings = read_file(entry->folder / "warnings"),
                    .identity = key + entry->state,
                    .sanitized = toolchain.debug,
                    .entry = entry};
    if (toolchain.debug) {
        append(program.command.environment,
               {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1", "UBSAN_OPTIONS=print_stacktrace=1"});
    }
    return program;
}

Program compile_solution(const fs::path& source, const Settings& settings, const Context& context) try {
    Program program = compile(source, settings.toolchain, context);
    const Bytes declared = declared_memory(program.command.arguments[0]), limit = settings.running.memory_limit;
    if (declared > limit) {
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

std::optional<Program> compile_helper(const fs::path& source, std::string_view role, Toolchain toolchain,
                                      const Context& context) {
    if (source.empty()) return std::nullopt;
    toolchain.debug = false;
    if (!contains(toolchain.standard, "++2")) toolchain.standard.clear();
    if (!is_file(source)) fail("the {} {} does not exist", role, shown(source));
    try {
        return compile(source, toolchain, context);
    } catch (const CompileError& error) {
        fail("the {} {} does not compile:\n{}", role, shown(source), error.what());
    }
}

void compile_alone(const std::string& text, const fs::path& source, const Toolchain& toolchain,
                   const Context& context) {
    const TempFolder temporary;
    const fs::path& folder = temporary.path();
    Build build = plan_build(source, toolchain, context);
    build.source = folder / ("bundle" + source.extension().string());
    replace_file(build.source, text);
    Words flags;
    for (size_t i = 0; i < build.flags.size(); ++i) {
        const std::string& flag = build.flags[i];
        if (is_one_of(flag, {"-iquote", "-isystem", "-idirafter", "-include"})) ++i;
        if (!flag.starts_with("-I") && !flag.starts_with("-i") && language_of(flag) == nullptr) flags.push_back(flag);
    }
    Command command = build.command(build.language.build, folder / "program", flags);
    append(command.environment, {"CPATH=", "CPLUS_INCLUDE_PATH=", "C_INCLUDE_PATH="});
    try {
        build.run(command, folder);
    } catch (const CompileError& error) {
        throw CompileError(replaced(error.what(), (folder / "").string(), ""));
    }
}

}  // namespace judge
