// Advice on a solution that does not compile, or that an online judge may refuse.
#include "compile/dependencies.hpp"
#include "explain/explain.hpp"

namespace judge {
namespace {

// No other standard can fix a typo, so its errors are shown without waiting for more compiles.
bool looks_like_typo(std::string_view errors) {
    const std::string_view rest = errors.substr(std::min(errors.size(), errors.find("error: ")));
    const auto first_mentions = [&](const char* words) { return contains(rest.substr(0, rest.find('\n')), words); };
    const auto removed_names = {"gets",    "random_shuffle", "auto_ptr", "ary_function",
                                "bind1st", "bind2nd",        "ptr_fun",  "mem_fun"};
    const auto signs_of_typo = {"not declared",    "undeclared",  "has no member", ";",
                                "at end of input", "ld returned", "linker",        "No such file"};
    return rest.empty() ||
           (std::ranges::any_of(signs_of_typo, first_mentions) && std::ranges::none_of(removed_names, first_mentions));
}

// The newest standard before the one in use under which the source compiles.
std::optional<std::string> older_standard(const Path& source, Toolchain toolchain, const Context& context) {
    const Words years = {"23", "20", "17", "14", "11", "98"};
    const auto position_of = [&](const std::string& standard) {
        return std::ranges::find_if(years, [&](const std::string& year) { return standard.ends_with(year); });
    };
    auto in_use = position_of(toolchain.standard);
    if (in_use == years.end()) in_use = position_of(toolchain.default_standard.ends_with("23") ? "23" : "20");
    for (auto year = in_use + 1; year != years.end(); ++year) {
        toolchain.standard = "c++" + *year;
        toolchain.is_standard_for_all = true;
        const Build build = plan_build(source, toolchain, context);
        try {
            context.progress("trying " + toolchain.standard);
            build.run(build.tool.with(SortedFlags(build.flags).compiling)
                          .with({"-fsyntax-only"})
                          .with(build.words_for(build.source)),
                      cache_folder());
            return toolchain.standard;
        } catch (const CompileError&) {  // On to the next.
        }
    }
    return std::nullopt;
}

}  // namespace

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
    if (is_file(source) && language_of(source)->is_cxx() && !looks_like_typo(error.what())) {
        const std::optional<std::string> standard = older_standard(source, settings.toolchain, context);
        if (standard) error.hint = "it compiles under an older standard; pass --std " + *standard;
    }
    throw;
}

}  // namespace judge
