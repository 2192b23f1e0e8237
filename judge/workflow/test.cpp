#include "workflow/test.hpp"

#include "grade/cases.hpp"
#include "grade/diagnosis.hpp"
#include "testgen/failures.hpp"
#include "testgen/unchecked.hpp"

namespace judge {
namespace {

// So many failures, and the first crash, keep their evidence; the others keep only their message.
constexpr size_t FAILURES_IN_FULL = 3;

}  // namespace

TestReport run_tests(const Target& target, const TestChoice& choice, bool verbose, const TestEvents& events,
                     const Context& context) {
    const Settings& settings = target.settings;
    Rules rules = make_rules(settings, context);
    rules.keeps_everything = verbose;
    const Suite suite = suite_of(target, choice, context);
    rules.allows_blind_checker = suite.groups.empty();
    Program solution;
    try {
        solution = compile_solution(target.source, settings, context);
    } catch (const CompileError& error) {
        return {.source = target.source, .verdict = Verdict::CE, .compile_error = error};
    }
    TestReport report{.source = target.source,
                      .warnings = solution.warnings,
                      .warnings_were_asked_for = verbose || asks_for_warnings(settings.toolchain),
                      .left_out = suite.left_out,
                      .skipped = suite.skipped};

    events.started(solution, suite.tests);
    Scoreboard board(suite.groups);
    const auto is_wanted = [&](size_t, const Test& test) { return board.can_count(test.name); };
    size_t failures = 0;
    std::optional<size_t> first_crash;
    const auto record = [&](size_t, Result result) {
        if (!is_failure(report.verdict) && result.verdict != Verdict::unjudged) report.verdict = result.verdict;
        if (result.verdict == Verdict::RE && !first_crash) first_crash = report.results.size();
        if (!verbose && is_failure(result.verdict) && ++failures > FAILURES_IN_FULL &&
            first_crash != report.results.size()) {
            result.evidence = {};
        }
        board.add(result);
        events.finished(report.results.emplace_back(std::move(result)));
    };
    judge_all(rules, {solution}, suite.tests, {.is_wanted = is_wanted, .record = record}, context);
    report.skipped += suite.tests.size() - report.results.size();
    report.score = board.score(report.results);
    report.unchecked = unchecked_in(target, suite);
    append(report.unchecked, unchecked_in(report.results));
    remember_failures(target.source, report.results);

    const auto wrong = std::ranges::find(report.results, Verdict::WA, &Result::verdict);
    if (wrong != report.results.end())
        context.explain("finding the first wrong case", [&] { find_wrong_case(*wrong, rules, solution, context); });
    if (first_crash) {
        Result& crash = report.results[*first_crash];
        Worker worker(context.stop);
        const auto rerun = [&](const Program& sanitized) { return grade_test(worker, rules, sanitized, crash.test); };
        diagnose(crash, solution, settings.toolchain, rerun, context);
    }
    return report;
}

}  // namespace judge
