#include "compile/compile.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "support/installation.hpp"

namespace judge {
namespace {

using Time = std::chrono::system_clock::time_point;

Words with_kit_headers(Words flags) {
    // Not include/ itself: as a system folder, /usr/include would make every header look local.
    flags.push_back("-I" + installed("share/judge/include").string());
    return flags;
}

bool any_changed_since(const std::vector<fs::path>& files, Time start) {
    return std::ranges::any_of(files, [&](const fs::path& file) {
        struct stat status {};
        return stat(file.c_str(), &status) != 0 || Time(std::chrono::seconds(status.st_ctim.tv_sec) +
                                                        std::chrono::nanoseconds(status.st_ctim.tv_nsec)) >= start;
    });
}

Words identity_of_tool(const Build& build) {
    Words parts = {JUDGE_VERSION, joined(build.language.build, " "), stamp_of(build.tool[0])};
    append(parts, build.tool);
    for (const std::string& flag : build.flags) {
        parts.push_back(flag);
        if (is_file(flag)) parts.push_back(stamp_of(flag));  // A second source, a library, a forced header.
    }
    for (const fs::path& folder : search_path(build.flags).any) parts.push_back(folder);
    return parts;
}

// Null if this build cannot use one. The header is offered with -I, not forced with -include, so the compiler passes
// it over when the source defines a macro such as _GLIBCXX_DEBUG first.
std::shared_ptr<const CacheEntry> precompiled_library(const Build& build, const Events& events) try {
    if (!build.language.is_cxx() || contains(fs::canonical(build.tool[0]).filename().string(), "clang")) return nullptr;
    return cached(key_of(identity_of_tool(build)), [&](const fs::path& folder) {
        events.step("precompiling bits/stdc++.h, once for these flags");
        const Time start = std::chrono::system_clock::now();
        replace_file(folder / "all.h", "#include <bits/stdc++.h>\n");
        // A second #include cannot use the precompiled header, and needs a real one in its place.
        replace_file(folder / "bits/stdc++.h", "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n");
        Words command = build.tool;
        append(command, build.flags);
        append(command, {"-c", "-x", "c++-header", folder / "all.h", "-o", folder / "bits/stdc++.h.gch"});
        append(command, {"-MD", "-MT", "made", "-MF", folder / "inputs"});
        run_compiler(command, build.toolchain, folder);
        std::vector<fs::path> inputs = take_dependencies(folder / "inputs");
        std::erase(inputs, folder / "all.h");
        return Provenance{inputs, !any_changed_since(inputs, start)};
    });
} catch (const Error&) {
    return nullptr;  // Only speed is lost. Whatever went wrong, the real compile says it better.
}

// A static program starts in half the time, and can carry the resident launcher. Sanitizers cannot be static.
Words quick_link_flags(const Build& build) {
    if (std::ranges::any_of(build.flags, [](const std::string& flag) { return flag.starts_with("-fsanitize"); }))
        return {};
    Words flags = {"-static", installed("libexec/judge/resident.o")};
    for (const std::string linker : {"mold", "lld", "gold"}) {
        if (!find_program("ld." + linker)) continue;
        flags.push_back("-fuse-ld=" + linker);
        break;
    }
    return flags;
}

// Leaves "program", "warnings", and "resident", which is not empty if the program is.
void make_program(const Build& build, const Sources& sources, const fs::path& folder, const Events& events) {
    const auto library =
        sources.system_headers.contains("bits/stdc++.h") ? precompiled_library(build, events) : nullptr;
    events.step("compiling " + shown(build.source));
    const auto attempt = [&](Words flags, bool resident) {
        if (library) flags.push_back("-I" + library->folder.string());
        append(flags, build.flags);
        append(flags, {"-MD", "-MT", "made", "-MF", folder / "inputs"});
        const Words command = expand(build.language.build, build, folder / "program", flags);
        replace_file(folder / "warnings", run_compiler(command, build.toolchain, folder));
        replace_file(folder / "resident", resident ? "yes" : "");
    };
    if (const Words quick = quick_link_flags(build); build.language.takes_gcc_options() && !quick.empty()) {
        try {
            return attempt(quick, true);
        } catch (const CompileError& error) {
            const auto mentions = [&](const char* word) { return contains(error.what(), word); };
            if (!mentions("collect2") && !mentions("linker") && !mentions("-fuse-ld")) throw;
        }
    }
    attempt({}, false);
}

std::vector<fs::path> files_run_by(const Build& build, const fs::path& program) {
    if (std::ranges::count(build.language.run, "{source}") == 0) return {program};
    std::vector<fs::path> scripts;
    for (const auto& entry : fs::directory_iterator(build.source.parent_path())) {
        if (language_of(entry) == &build.language) scripts.push_back(entry);
    }
    return scripts;
}

}  // namespace

Program compile(const fs::path& source, const Toolchain& toolchain, const Events& events) {
    const fs::path path = absolute_path(source);
    if (!is_file(path)) fail("{}: no such file", shown(path));
    const Language* language = language_of(path);
    if (language == nullptr) {
        if (!find_program(path)) fail("{}: neither a source in a known language nor an executable", shown(path));
        return {path, {{path}, {}}, "", {path}, nullptr};
    }

    const Build build{path, *language, toolchain, find_tool(*language, toolchain),
                      language->takes_gcc_options() ? with_kit_headers(flags_for(*language, toolchain)) : Words{}};
    Sources sources;
    const auto current_key = [&] {
        sources = sources_of(path, search_path(build.flags));
        Words parts = identity_of_tool(build);
        parts.push_back(fingerprint(installed("libexec/judge/resident.o")));
        for (const fs::path& file : sources.files) append(parts, {file, fingerprint(file)});
        return key_of(parts);
    };
    const std::string key = current_key();
    const auto entry = cached(key, [&](const fs::path& folder) {
        const Time start = std::chrono::system_clock::now();
        make_program(build, sources, folder, events);
        // The compiler also lists what the key lacks: system headers, and any included through a macro.
        std::vector<fs::path> inputs = take_dependencies(folder / "inputs");
        const bool reusable = !any_changed_since(inputs, start) && current_key() == key;
        std::erase_if(inputs, [&](const fs::path& file) { return std::ranges::count(sources.files, file) > 0; });
        return Provenance{inputs, reusable};
    });

    const fs::path program = entry->folder / "program";
    Command command{expand(language->run, build, program), {}, !read_file(entry->folder / "resident").empty()};
    if (toolchain.debug) {
        command.environment = {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1",
                               "UBSAN_OPTIONS=print_stacktrace=1"};
    }
    return {path, command, read_file(entry->folder / "warnings"), files_run_by(build, program), entry};
}

Program compile_helper(const fs::path& source, std::string_view role, Toolchain toolchain, const Events& events) {
    toolchain.debug = false;
    if (!contains(toolchain.standard, "++2")) toolchain.standard.clear();
    if (!is_file(source)) fail("the {} {} does not exist", role, shown(source));
    try {
        return compile(source, toolchain, events);
    } catch (const CompileError& error) {
        fail("the {} {} does not compile:\n{}", role, shown(source), error.what());
    }
}

void compile_alone(const std::string& text, const fs::path& name, const Toolchain& toolchain) {
    TempFolder temporary;
    const fs::path folder = temporary.emptied();
    const Language& language = *language_of(name);
    const Build build{folder / name, language, toolchain, find_tool(language, toolchain), {}};
    replace_file(build.source, text);
    Words flags;
    const Words all = flags_for(language, toolchain);
    for (size_t i = 0; i < all.size(); ++i) {
        const bool takes_path = contains(" -iquote -isystem -idirafter -include ", " " + all[i] + " ");
        if (takes_path) ++i;
        if (!takes_path && !all[i].starts_with("-I") && !all[i].starts_with("-i")) flags.push_back(all[i]);
    }
    try {
        run_compiler(expand(language.build, build, folder / "program", flags), toolchain, folder,
                     {"CPATH=", "CPLUS_INCLUDE_PATH=", "C_INCLUDE_PATH="});
    } catch (const CompileError& error) {
        throw CompileError(replaced(error.what(), (folder / "").string(), ""));
    }
}

SearchPath header_path(const Toolchain& toolchain) { return search_path(with_kit_headers(toolchain.flags)); }

}  // namespace judge
