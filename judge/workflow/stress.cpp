#include "workflow/stress.hpp"

#include <csignal>
#include <future>
#include <random>

#include "process/cancel.hpp"
#include "workflow/store.hpp"
#include "workflow/suite.hpp"
#include "workflow/test.hpp"

namespace judge {
namespace {

void find_authors(Target& target, const Events& events) {
    Options& options = target.options;
    if (!target.problem) {
        if (options.generator.empty()) options.generator = find_helper(target.source.parent_path(), "gen");
        if (options.reference.empty()) options.reference = find_helper(target.source.parent_path(), "brute");
    }
    require_generator(target);
    if (options.reference.empty() && options.checker.empty() && options.interactor.empty()) {
        events.warning(
            "there is no reference (brute.* or --brute) and no checker, so only crashes and broken limits count");
    }
}

Experiment prepare(const Target& target, const StressPlan& plan, const Events& events) {
    auto solution = std::async(std::launch::async, [&] { return compile_solution(target, events); });
    return {make_authors(target.options, events), make_rules(target.options, events), solution.get(),
            plan.generator_arguments, plan.most_size};
}

void save(StressReport& report, const Target& target, const StressPlan& plan) {
    const fs::path prefix = plan.save_folder.empty() ? stored_tests(target, {}).new_test_prefix : plan.save_folder / "";
    const std::string stem = fmt::format("{}stress-{}", prefix.string(), report.hunt.failure->seed);
    const auto& [smallest, generated, validated, cut_short] = *report.reduction;
    report.saved = store_test(stem, smallest.input, smallest.expected);
    if (!validated) report.saved_generated = store_test(stem + "-generated", generated.input, generated.expected);
}

void explain(Specimen& specimen, const Experiment& experiment, const Events& events) try {
    const auto rerun = [&](const Rules& rules, const Program& program) {
        const Experiment sanitized{experiment.authors, rules, program, experiment.pattern, experiment.most_size};
        return Lab(sanitized, Pace::ordinary).examine(specimen.seed, specimen.input).graded;
    };
    specimen.graded.evidence.diagnosis =
        explain_crash(experiment.rules, experiment.solution, specimen.graded, rerun, events);
} catch (const Cancelled&) {
    if (!resume(SIGINT)) throw;
}

}  // namespace

StressReport stress(Target target, const StressPlan& plan, const Events& events) {
    StressReport report{.source = target.source, .first_seed = plan.range.first_seed};
    find_authors(target, events);
    Experiment experiment;
    try {
        experiment = prepare(target, plan, events);
    } catch (const CompileError& error) {
        return {target.source, Verdict::CE, error.what()};
    }
    events.step(fmt::format("stressing {} from seed {}", shown(target.source), plan.range.first_seed));
    report.hunt = hunt(experiment, plan.range, events);
    if (!report.hunt.failure) return report;

    report.verdict = report.hunt.failure->graded.verdict;
    report.reduction = reduce(experiment, *report.hunt.failure, plan.shrink_budget, events);
    try {
        save(report, target, plan);
    } catch (const std::runtime_error& error) {
        events.warning(fmt::format("{}; --save DIR keeps the test elsewhere", error.what()));
    }
    explain(report.reduction->smallest, experiment, events);
    return report;
}

uint64_t fresh_seed() { return std::random_device()() % 10'000'000 * uint64_t{100}; }

}  // namespace judge
