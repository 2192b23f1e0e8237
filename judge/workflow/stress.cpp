#include "workflow/stress.hpp"

#include <future>

#include "grade/diagnosis.hpp"
#include "problem/scaffold.hpp"

namespace judge {
namespace {

constexpr Bytes LARGEST_TEST = 64 * MB;

StressSetup prepare(const Target& target, const StressPlan& plan, const Context& context) {
    const Settings& settings = target.settings;
    auto solution = std::async(std::launch::async, [&] { return compile_solution(target.source, settings, context); });
    return {.maker = make_test_maker(settings, context, LARGEST_TEST),
            .arguments = SeedArguments(settings, plan.generator_arguments, plan.most_size),
            .rules = make_rules(settings, context),
            .solution = solution.get()};
}

void save(StressReport& report, const Target& target, const StressPlan& plan, const Context& context) try {
    const fs::path prefix = plan.save_folder.empty() ? stored_tests(target).new_test_prefix : plan.save_folder / "";
    const std::string stem = fmt::format("{}stress-{}", prefix.string(), report.hunt.failure->seed);
    const auto& [smallest, generated, validated, finished] = *report.reduction;
    report.saved = store_test(stem, smallest.input, smallest.expected);
    if (!validated) report.saved_generated = store_test(stem + "-generated", generated.input, generated.expected);
} catch (const std::runtime_error& error) {
    context.warning(fmt::format("{}; --save DIR keeps the test elsewhere", error.what()));
}

void explain(Counterexample& failure, StressSetup setup, const Toolchain& toolchain, const Context& context) {
    const Program solution = setup.solution;
    const auto rerun = [&](const Program& sanitized) {
        setup.solution = sanitized;
        const auto again = Tester(setup, context.stop, Start::plain).test(failure.seed, failure.input);
        return again ? again->result : Result{};
    };
    diagnose(failure.result, solution, toolchain, rerun, context);
}

}  // namespace

StressReport stress(const Target& target, const StressPlan& plan, Context context) {
    require_generator(target);
    StressReport report{.source = target.source, .first_seed = plan.seeds.first};
    StressSetup setup;
    try {
        setup = prepare(target, plan, context);
    } catch (const CompileError& error) {
        return {.source = target.source, .verdict = Verdict::CE, .compile_error = error};
    }
    report.checks_output = setup.maker.reference || setup.rules.checker || setup.rules.interactor;
    if (!report.checks_output) {
        context.warning(
            "there is no reference (brute.* or --brute) and no checker, so only crashes and broken limits count");
    }

    context.step(fmt::format("stressing {} from seed {}", shown(target.source), plan.seeds.first));
    report.hunt = hunt(setup, plan.seeds, context);
    if (!report.hunt.failure) return report;

    const Counterexample& failure = *report.hunt.failure;
    report.verdict = failure.result.verdict;
    report.reduction = report.hunt.interrupted ? Reduction{.smallest = failure, .smallest_generated = failure}
                                               : reduce(setup, failure, plan.shrink_budget, context);
    save(report, target, plan, context);
    if (report.hunt.interrupted) return report;
    context.finishes([&] { explain(report.reduction->smallest, setup, target.settings.toolchain, context); });
    return report;
}

}  // namespace judge
