#include "compile/compiler.hpp"

#include <cstdlib>

#include "compile/cache.hpp"
#include "process/runner.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

constexpr int64_t COMPILER_MEMORY_KB = 2 * MB;

}  // namespace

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

Words flags_for(const Language& language, const Toolchain& toolchain) {
    if (!language.takes_gcc_options()) return {};
    const bool applies = !toolchain.standard.empty() && contains(toolchain.standard, "++") == language.is_cxx();
    Words flags = {"-std=" + (applies ? toolchain.standard : language.standard), "-O2", "-DONLINE_JUDGE"};
    if (toolchain.debug) {
        append(flags, {"-O1", "-g", "-fno-omit-frame-pointer", "-fsanitize=address,undefined",
                       "-fno-sanitize-recover=undefined", "-D_GLIBCXX_ASSERTIONS"});
    }
    append(flags, toolchain.flags);
    return flags;
}

Words expand(const Words& pattern, const Build& build, const fs::path& program, const Words& flags) {
    Words words;
    for (const std::string& word : pattern) {
        append(words, word == "{tool}"      ? build.tool
                      : word == "{flags}"   ? flags
                      : word == "{source}"  ? Words{build.source}
                      : word == "{program}" ? Words{program}
                                            : Words{word});
    }
    return words;
}

std::string run_compiler(const Words& arguments, const Toolchain& toolchain, const fs::path& output_folder,
                         Words environment) {
    TempFolder scratch;
    environment.push_back("TMPDIR=" + scratch.emptied().string());
    const Limits limits{toolchain.time_limit, toolchain.time_limit, COMPILER_MEMORY_KB, 0, 2 * KB * MB};
    const Outcome outcome = Runner().run({{arguments, environment}, limits, fs::current_path()});
    const std::string here = (fs::current_path() / "").string();
    std::string message = here == "/" ? outcome.errors : replaced(outcome.errors, here, "");
    if (outcome.succeeded()) return message;
    require_disk_space(output_folder);
    if (contains(message, std::generic_category().message(ENOSPC))) fail("the disk is full:\n{}", message);
    const bool explained = outcome.exit_code != 0 && !message.empty();
    throw CompileError(explained ? message : fmt::format("the compiler {}\n{}", describe(outcome), message));
}

std::vector<fs::path> take_dependencies(const fs::path& file) {
    if (!is_file(file)) return {};
    // Make's syntax has no quotes, and a backslash only escapes a blank or a #.
    std::string rule = replaced(replaced(read_file(file), "\\\n", " "), "$$", "$");
    for (const std::string special : {"\\", "'", "\""}) rule = replaced(rule, special, "\\" + special);
    for (const std::string escaped : {" ", "\t", "#"}) rule = replaced(rule, "\\\\" + escaped, "\\" + escaped);
    rule.erase(0, rule.find(':') + 1);
    fs::remove(file);
    const std::string cache = cache_folder() / "";
    std::vector<fs::path> paths;
    for (const std::string& word : split_words(rule)) {
        const bool is_precompiled = word.starts_with(cache) && contains(word, "bits/stdc++.h");
        if (!is_precompiled) paths.push_back(absolute_path(word));
    }
    return paths;
}

}  // namespace judge
