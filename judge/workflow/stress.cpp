#include "workflow/stress.hpp"

#include "grade/diagnosis.hpp"
#include "problem/door.hpp"
#include "stress/described.hpp"
#include "stress/setup.hpp"
#include "testgen/timing.hpp"
#include "testgen/unchecked.hpp"

namespace judge {
namespace {

void save(StressReport& report, const Target& target, const StressPlan& plan, const Context& context) try {
    const Path prefix = plan.save_folder.empty() ? stored_tests(target).new_test_prefix : plan.save_folder / "";
    if (prefix.empty()) fail("nothing is written into a package");
    const std::string stem = fmt::format("{}stress-{}", prefix.string(), report.hunt.failure->seed);
    const auto& [smallest, generated, validated, finished] = *report.reduction;
    report.saved = store_test(stem, smallest.input, smallest.expected);
    if (!validated && !report.is_inferred)
        report.saved_generated = store_test(stem + "-generated", generated.input, generated.expected);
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

StressReport with_slowest(StressReport report, const StressSetup& setup, const Target& target, const StressPlan& plan,
                          Context& context) {
    context.step("looking for the slowest input for " + shown(target.source));
    const Slowest& slowest = report.slowest.emplace(find_slowest(setup, plan.seeds, context));
    report.verdict = is_failure(slowest.result.verdict) ? slowest.result.verdict : Verdict::AC;
    report.hunt = {.runs = slowest.runs, .distinct_inputs = slowest.distinct_inputs};
    // It has no answer, so among a kit's own tests it would fail `judge check`.
    const bool is_in_kit = target.problem && target.problem->is_in_kit();
    const Path prefix = !plan.save_folder.empty() ? plan.save_folder / ""
                        : is_in_kit               ? target.problem->folder / ""
                                                  : stored_tests(target).new_test_prefix;
    try {
        if (prefix.empty()) fail("nothing is written into a package");
        report.saved = store_test(prefix.string() + "slowest", slowest.input, std::nullopt);
    } catch (const std::runtime_error& error) {
        context.warning(fmt::format("{}; --save DIR keeps the test elsewhere", error.what()));
    }
    return report;
}

}  // namespace

StressReport stress(Target target, const StressPlan& plan, Context context) {
    if (plan.slowest) {  // No output is looked at.
        if (target.settings.makers.generator.empty() && target.settings.makers.description.empty()) {
            fail("--slowest needs the statement's bounds; pass them, as in --input 'n; a[n] | n<=2e5'");
        }
        if (!target.settings.makers.description.empty()) target.settings.makers.generator.clear();
        target.settings.makers.reference = target.settings.referees.checker = Path();
    }
    choose_other_reference(target, context);
    settle_time_limit(target, context);
    StressReport report{
        .source = target.source, .first_seed = plan.seeds.first, .description = target.settings.makers.description};
    report.unchecked = target.unchecked;
    StressSetup setup;
    try {
        setup = prepare_stress(target, plan.generator_arguments, plan.seeds.first, plan.most_size, context);
    } catch (const CompileError& error) {
        return {.source = target.source, .verdict = Verdict::CE, .compile_error = error};
    }
    if (plan.slowest) return with_slowest(report, setup, target, plan, context);
    report.checks_output = setup.maker.reference || setup.rules.checker || setup.rules.interactor;
    if (!report.checks_output) {
        report.unchecked.emplace_back(
            "there is no reference and no checker, so a wrong answer would not have been seen");
        context.warning(
            "there is no reference (brute.* or --brute) and no checker, so only crashes and broken limits count");
    }

    context.step(fmt::format("stressing {} from seed {}", shown(target.source), plan.seeds.first));
    report.hunt = hunt(setup, plan.seeds, context);
    if (setup.described) {
        const Variant& variant =
            setup.described->variant_for(report.hunt.failure ? report.hunt.failure->seed : plan.seeds.first);
        report.description = variant.description.text;
        report.is_inferred = setup.described->is_inferred();
        report.dropped_guess = variant.dropped;
        report.backing_off = setup.described->backing_off();
    }
    if (!report.hunt.failure) return report;

    const Counterexample& failure = *report.hunt.failure;
    report.verdict = failure.result.verdict;
    report.reduction =
        report.hunt.interrupted
            ? Reduction{.smallest = failure, .smallest_generated = failure, .validated = !report.is_inferred}
            : reduce(setup, failure, plan.shrink_budget, context);
    save(report, target, plan, context);
    if (report.hunt.interrupted) return report;
    context.finishes([&] {
        explain(report.reduction->smallest, setup, target.settings.toolchain, context);
        throw_if_stopped(context.stop);
    });
    return report;
}

}  // namespace judge
