// Advice on a solution that does not compile, or that an online judge may refuse.
#include "solution/dialect/classic.hpp"
#include "solution/explain/explain.hpp"

namespace judge {
namespace {

std::pair<int, std::string> first_error_in(std::string_view errors) {
    const std::vector<Diagnostic> all = diagnostics_in(errors);
    const Diagnostic* first = find_by(all, &Diagnostic::kind, Diagnostic::error);
    return first != nullptr ? std::pair(first->line, first->text) : std::pair(0, std::string());
}

// Compiles again only if an error is typical of old code, so a typo costs no time.
Words hints_on_old_code(const CompileError& error, const Path& source, const Toolchain& toolchain, Context context) {
    context.step = [progress = context.progress](const std::string&) { progress("trying --dialect classic"); };
    const Build build = plan_build(source, toolchain, context);
    if (!build.language.takes_gcc_options() || build.is_classic) return {};
    const Workarounds workarounds = workarounds_for(error.what(), build);
    if (workarounds.empty()) return {};

    const auto advice = [](const std::string& words) {
        return fmt::format("Dev-C++, HDU and POJ took {}; pass --dialect classic", words);
    };
    Toolchain classic = toolchain;
    classic.dialect = Dialect::classic;
    try {
        return {advice(compile(source, classic, context).remarks.workarounds)};
    } catch (const CompileError& next) {
        const bool gets_further = first_error_in(next.what()) != first_error_in(error.what());
        return gets_further ? Words{advice(in_words(workarounds))} : Words{};
    }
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
    context.refused(source, error.what());
    context.explain("looking for the cause", [&] {
        Words lines = error.hint.empty() ? Words{} : Words{error.hint};
        if (is_file(source)) append(lines, hints_on_old_code(error, source, settings.toolchain, context));
        error.hint = joined(lines, "\n");
    });
    throw;
}

}  // namespace judge
