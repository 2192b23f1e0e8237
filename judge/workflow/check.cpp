#include "workflow/check.hpp"

#include "problem/pairing.hpp"
#include "problem/scaffold.hpp"
#include "testgen/faults.hpp"
#include "testgen/timing.hpp"
#include "testgen/unchecked.hpp"

namespace judge {
namespace {

Words packages_in(const Path& folder) {
    if (is_package(folder)) return {folder};
    Words found;
    for (const Path& home : {folder, folder / "problems"}) {
        for (const std::string& name : is_folder(home) ? Listing(home).folders : Words{}) {
            if (is_package(home / name)) found.push_back(home / name);
        }
    }
    return found;
}

std::vector<Entry> judge_solutions(Target& target, const Suite& suite, bool matrix, const Context& context) {
    std::vector<Entry> measured;
    settle_time_limit(target, context, matrix ? nullptr : &measured);
    const auto is_within_limit = [&](const Result& result) {
        return result.time <= target.settings.running.time_limit;
    };
    std::erase_if(measured, [&](const Entry& entry) { return !std::ranges::all_of(entry.results, is_within_limit); });

    std::vector<Promise> promises = promises_of(*target.problem);
    if (promises.empty()) fail("{} has no solution that can be run here", shown(target.problem->folder));
    if (target.problem->is_package) keep_apart(promises, target.settings.toolchain);
    std::erase_if(promises, [&](const Promise& promise) {
        return std::ranges::any_of(measured,
                                   [&](const Entry& entry) { return entry.promise.source == promise.source; });
    });
    Rules rules = make_rules(target.settings, context);
    if (matrix) rules.overtime = MATRIX_OVERTIME;
    append(measured, judge_entries(promises, target.settings.toolchain, rules, suite.tests, suite.groups,
                                   matrix ? Extent::all : Extent::promise, context));
    return measured;
}

}  // namespace

Words problems_to_check(Words names) {
    if (names.empty()) {
        names = packages_in(".");
        if (const std::optional<Path> kit = find_kit("."); kit && !is_package(".") && !problem_ids(*kit).empty())
            return problem_ids(*kit);
        if (names.empty() && is_file("problem.toml")) return {"."};
        if (names.empty()) fail("{} holds no problem; `judge new ID` adds one", shown(current_kit() / "problems"));
        return names;
    }
    Words problems;
    for (const std::string& name : names) {
        const Words packages = packages_in(name);
        append(problems, packages.empty() ? Words{name} : packages);
    }
    return problems;
}

ProblemCheck check_problem(const std::string& name, const Assignments& flags, bool matrix, const Context& context) {
    ProblemCheck check{.id = absolute_path(name).filename()};
    try {
        Target target = resolve(find_problem(name), flags);
        const Problem& problem = *target.problem;
        check.title = problem.title;
        check.is_template = problem.is_in_kit() && is_untouched(problem.kit, own_solution(problem));
        if (check.is_template) return check;
        check.faults = faults_in_tests(target, context);
        if (!check.faults.empty() && !problem.is_package) return check;
        const Suite suite = suite_of(target, {}, context);
        for (const Test& test : suite.tests) check.tests.push_back(test.name);
        check.left_out = suite.left_out;
        append(check.left_out, solutions_left_out(problem));
        check.unchecked = unchecked_in(target, suite);
        check.solutions = judge_solutions(target, suite, matrix, context);
        check.time_limit = target.settings.running.time_limit;
        check.time_limit_was_measured = needs_timing(target);
    } catch (const Error& error) {
        check.faults.emplace_back(error.what());
    }
    return check;
}

}  // namespace judge
