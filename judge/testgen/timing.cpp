#include "testgen/timing.hpp"

#include <cmath>

#include "testgen/suite.hpp"

namespace judge {
namespace {

constexpr milliseconds WHILE_MEASURING = 60s;

std::vector<Test> timed_tests(const Promise& promise, std::vector<Test> tests) {
    std::erase_if(tests, [&](const Test& test) {
        return std::ranges::none_of(promise.expectations,
                                    [&](auto& rule) { return rule.bounds_time_limit && rule.covers(test); });
    });
    return tests;
}

// In seconds, or -1 if none ended by itself.
double slowest_run(const Entry& entry) {
    double slowest = -1;
    for (const Result& result : entry.results) {
        if (result.verdict != Verdict::TLE) slowest = std::max(slowest, seconds(result.time));
    }
    return slowest;
}

}  // namespace

bool needs_timing(const Target& target) {
    const auto is_given = [](const Assignment& given) {
        return given.setting->key == "time_limit" && !given.is_personal;
    };
    return target.problem && target.problem->time_rule && std::ranges::none_of(target.assignments, is_given);
}

void settle_time_limit(Target& target, const Context& context, std::vector<Entry>* measured) {
    if (!needs_timing(target)) return;
    const Problem& problem = *target.problem;
    Target alone = resolve(problem, {});  // The user's own flags are not the package's.
    alone.settings.running.time_limit = WHILE_MEASURING;
    alone.settings.running.jobs = target.settings.running.jobs;
    const Suite suite = suite_of(alone, {}, context);
    Toolchain& toolchain = alone.settings.toolchain;
    keep_apart(problem.promises, toolchain);
    std::vector<Promise> promises = problem.promises;
    std::erase_if(promises, [](const Promise& promise) {
        return std::ranges::none_of(promise.expectations, &Expectation::bounds_time_limit);
    });
    // A solution that may be slow on some tests is timed on the others alone, and has to be judged again.
    const auto is_timed_whole = [&](const Promise& promise) {
        return timed_tests(promise, suite.tests).size() == suite.tests.size();
    };
    const auto partly_timed = std::stable_partition(promises.begin(), promises.end(), is_timed_whole);
    double slowest = -1;
    const auto run_them = [&] {
        context.step(fmt::format("timing the solutions of {}, to find its time limit", problem.id));
        const Rules rules = make_rules(alone.settings, context);
        std::vector<Entry> entries = judge_entries({promises.begin(), partly_timed}, toolchain, rules, suite.tests,
                                                   suite.groups, Extent::promise, context);
        for (const Entry& entry : entries) slowest = std::max(slowest, entry.keeps_promise() ? slowest_run(entry) : -1);
        for (const Promise& promise : std::span(partly_timed, promises.end())) {
            const auto part =
                judge_entries({promise}, toolchain, rules, timed_tests(promise, suite.tests), {}, Extent::all, context);
            slowest = std::max(slowest, slowest_run(part[0]));
        }
        return entries;
    };
    if (measured != nullptr) *measured = run_them();

    Words identity = {"slowest run", toolchain.language, shell_line(toolchain.flags)};
    for (const Promise& promise : promises) {
        for (const Path& file : parts_of(promise.source, toolchain).files())
            identity.push_back(file.string() + stamp_of(file));
        identity.push_back(std::to_string(timed_tests(promise, suite.tests).size()));
    }
    for (const Test& test : suite.tests) identity.push_back(stamp_of(test.input));
    const auto entry = cached(key_of(identity), context.stop, [&](const Path& folder) {
        if (measured == nullptr) run_them();
        replace_file(folder / "seconds", fmt::format("{}", slowest));
        return Provenance{.reusable = slowest >= 0};
    });
    slowest = parse_number<double>(read_file(entry->folder / "seconds")).value_or(-1);
    milliseconds& limit = target.settings.running.time_limit;
    if (slowest < 0)
        return context.warning(
            fmt::format("no accepted solution of {} passes here, so its time limit is taken as {:g} s", problem.id,
                        seconds(limit)));
    const auto [factor, step] = *problem.time_rule;
    limit = milliseconds(std::llround(1000 * step * std::max(1.0, std::ceil(slowest * factor / step))));
}

}  // namespace judge
