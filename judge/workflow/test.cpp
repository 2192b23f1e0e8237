#include "workflow/test.hpp"

#include <algorithm>

#include "compile/executable.hpp"
#include "problem/language.hpp"
#include "workflow/suite.hpp"

namespace judge {

Program compile_solution(const Target& target, const Events& events) {
    Program program = compile(target.source, target.options.toolchain, events);
    const int64_t declared = declared_bytes(program.command.arguments[0]), limit = target.options.memory_kb * KB;
    if (declared > limit) {
        events.warning(
            fmt::format("{} declares {} of static arrays, over the limit of {}. Only touched memory counts "
                        "here, but some judges refuse it",
                        shown(target.source), size_text(declared), size_text(limit)));
    }
    return program;
}

std::optional<Diagnosis> explain_crash(const Rules& rules, const Program& solution, const Graded& crash,
                                       const std::function<Graded(const Rules&, const Program&)>& rerun,
                                       const Events& events) {
    const Language* language = language_of(solution.source);
    if (language == nullptr || !language->takes_gcc_options() || crash.verdict != Verdict::RE) return std::nullopt;
    const std::vector<fs::path> own_files = sources_of(solution.source, header_path(rules.options.toolchain)).files;
    if (rules.options.toolchain.debug) return diagnose(crash.evidence.errors, own_files);
    if (!crash.crashed) return std::nullopt;
    Rules sanitized = rules;
    sanitized.options.toolchain.debug = true;
    try {
        events.step("running the crash again under sanitizers");
        const Program program = compile(solution.source, sanitized.options.toolchain, events);
        return diagnose(rerun(sanitized, program).evidence.errors, own_files);
    } catch (const Error& error) {  // The verdict stands without it.
        events.warning(fmt::format("the run under sanitizers failed: {}", error.what()));
        return std::nullopt;
    }
}

TestReport run_tests(const Target& target, const std::vector<fs::path>& places, const TestEvents& events) {
    TestReport report;
    report.source = target.source;
    const Rules rules = make_rules(target.options, events);
    const Suite suite = suite_of(target, places, events);
    Program solution;
    try {
        solution = compile_solution(target, events);
    } catch (const CompileError& error) {
        return {target.source, Verdict::CE, error.what(), {}};
    }
    report.compiler_message = solution.warnings;

    events.started(suite.tests);
    size_t failures = 0;
    bool crashed = false;
    const auto record = [&](size_t, TestResult result) {
        const Verdict verdict = result.graded.verdict;
        if (!is_failure(report.verdict) && verdict != Verdict::unjudged) report.verdict = verdict;
        const bool is_first_crash = verdict == Verdict::RE && !std::exchange(crashed, true);
        if (is_failure(verdict) && ++failures > FAILURES_IN_FULL && !is_first_crash) result.graded.evidence = {};
        events.finished(report.results.emplace_back(std::move(result)));
        return true;
    };
    judge_all(rules, {solution}, suite.tests, record, events);

    const auto crash = std::ranges::find_if(
        report.results, [&](const TestResult& result) { return result.graded.verdict == Verdict::RE; });
    if (crash != report.results.end()) {
        const auto rerun = [&](const Rules& sanitized, const Program& program) {
            Worker worker;
            return grade_test(worker, sanitized, program, crash->test);
        };
        crash->graded.evidence.diagnosis = explain_crash(rules, solution, crash->graded, rerun, events);
    }
    return report;
}

}  // namespace judge
