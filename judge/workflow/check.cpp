#include "workflow/check.hpp"

#include "input/read.hpp"
#include "problem/scaffold.hpp"
#include "process/parallel.hpp"
#include "testgen/maker.hpp"
#include "testgen/suite.hpp"

namespace judge {
namespace {

// Generated tests are validated as they are made.
Words faults_in_stored_tests(const Target& target, const Context& context) {
    const Settings& settings = target.settings;
    const TestMaker maker{
        .validator = compile_helper(settings.makers.validator, "validator", settings.toolchain, context),
        .limits = helper_limits(settings.running)};
    const std::optional<Description> description = description_in(settings);
    const bool needs_answers = settings.referees.interactor.empty() && settings.referees.checker.empty();
    const std::vector<Test> tests = stored_tests(target).tests;
    Words faults(tests.size());
    in_parallel(settings.running.jobs, tests.size(), [&](Tasks& tasks, int) {
        Worker worker(context.stop);
        for (uint64_t i = 0; tasks.take(i);) {
            const File input = open_input(tests[i].input, settings.running);
            std::optional<std::string> cause = description ? fault_in(input.text(), *description) : std::nullopt;
            if (cause || (cause = maker.objection(worker, input))) {
                faults[i] = fmt::format("{}: invalid input: {}", shown(tests[i].input), *cause);
            } else if (tests[i].answer.empty() && needs_answers) {
                faults[i] = fmt::format("{}: no answer file beside it", shown(tests[i].input));
            }
        }
    });
    std::erase(faults, "");
    return faults;
}

std::vector<SolutionCheck> judge_solutions(const Target& target, const Suite& suite, const Context& context) {
    const Rules rules = make_rules(target.settings, context);
    const std::vector<Promise> promises = promises_of(*target.problem);
    std::vector<SolutionCheck> checks(promises.size());
    std::vector<Program> programs(promises.size());
    for_each_in_parallel(rules.running.jobs, promises.size(), [&](size_t i) {
        checks[i].promise = promises[i];
        try {
            programs[i] = compile(promises[i].source, target.settings.toolchain, context);
        } catch (const CompileError& error) {
            checks[i].verdict = Verdict::CE;
            checks[i].compiler_errors = error.what();
        }
    });
    std::erase_if(programs, [](const Program& program) { return program.source.empty(); });
    const auto record = [&](size_t index, Result result) {
        if (result.verdict == Verdict::unjudged) fail("{}: {}", shown(result.test.input), result.message);
        SolutionCheck& check =
            checks[std::ranges::find(promises, programs[index].source, &Promise::source) - promises.begin()];
        check.verdict = check.results.emplace_back(std::move(result)).verdict;
        return check.verdict == Verdict::AC;
    };
    judge_all(rules, programs, suite.tests, record, context);
    return checks;
}

}  // namespace

ProblemCheck check_problem(const fs::path& kit, const std::string& id, const Assignments& flags,
                           const Context& context) {
    ProblemCheck check{.id = id};
    try {
        const Target target = resolve(load_problem(kit, id), flags);
        check.title = target.problem->title;
        check.is_template = is_untouched(kit, own_solution(*target.problem));
        if (check.is_template) return check;
        check.faults = faults_in_stored_tests(target, context);
        if (!check.faults.empty()) return check;
        const Suite suite = suite_of(target, {}, context);
        check.tests = suite.tests.size();
        check.left_out = suite.left_out;
        check.solutions = judge_solutions(target, suite, context);
    } catch (const Error& error) {
        check.faults.emplace_back(error.what());
    }
    return check;
}

}  // namespace judge
