#include "stress/undefined.hpp"

namespace judge {

SanitizedBuilds::SanitizedBuilds(Toolchain toolchain, Context context)
    : toolchain_(std::move(toolchain)), context_(std::move(context)) {
    toolchain_.debug = true;
    context_.warning = [](const std::string&) {};
}

std::optional<Program> SanitizedBuilds::built(Build& build, const Program& plain, bool is_solution,
                                              const std::stop_token& stop) {
    const std::lock_guard lock(mutex_);
    if (build) return *build;
    std::optional<Program> program;
    context_.stop = stop;
    Toolchain toolchain = toolchain_;
    if (is_solution) toolchain.flags.emplace_back("-fwrapv");
    if (!is_solution && !contains(toolchain.standard, "++2")) toolchain.standard.clear();
    if (plain.language != nullptr && plain.language->takes_gcc_options())
        failure_of([&] { program = compile(plain.source, toolchain, context_); });
    build.emplace(program);
    return program;
}

bool SanitizedBuilds::reference_is_undefined(const Tester& tester, const std::string& input) {
    TestMaker maker = tester.setup.maker;
    if (maker.reference) maker.reference = built(reference_, *maker.reference, false, tester.stop());
    Worker worker(tester.stop());
    const auto trips_on = [&](const std::string& text) {
        try {
            maker.answer(worker, File::holding(text), {}, 2s);
            return false;
        } catch (const ReferenceFailed& failure) {
            return !failure.timed_out;
        }
    };
    // One that trips on a sample as well is merely careless.
    return maker.reference && trips_on(input) && std::ranges::none_of(tester.setup.examples, trips_on);
}

bool SanitizedBuilds::solution_overruns(const Tester& tester, const std::string& input) {
    const StressSetup& setup = tester.setup;
    const std::optional<Program> solution = built(solution_, setup.solution, true, tester.stop());
    Worker worker(tester.stop());
    const auto trips_on = [&](const std::string& text) {
        Grading grading = setup.grading;
        grading.checker.reset();
        return grade(worker, grading, *solution, {.input = File::holding(text)}).verdict == Verdict::RE;
    };
    return solution && trips_on(input) && std::ranges::none_of(setup.examples, trips_on);
}

}  // namespace judge
