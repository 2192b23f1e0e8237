#include "testgen/timing.hpp"

#include <cmath>

#include "compile/dependencies.hpp"
#include "testgen/suite.hpp"

namespace judge {
namespace {

constexpr milliseconds WHILE_MEASURING = 60s;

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
    std::vector<Promise> promises = problem.promises;
    std::erase_if(promises, [](const Promise& promise) { return !promise.sets_time_limit; });
    const auto run_them = [&] {
        context.step(fmt::format("timing the accepted solutions of {}, to find its time limit", problem.id));
        return judge_entries(promises, alone.settings.toolchain, make_rules(alone.settings, context), suite.tests,
                             suite.groups, Extent::promise, context);
    };
    if (measured != nullptr) *measured = run_them();

    Words identity = {"slowest accepted"};
    for (const Promise& promise : promises) {
        for (const Path& file : files_behind(promise.source, alone.settings.toolchain))
            identity.push_back(file.string() + stamp_of(file));
    }
    for (const Test& test : suite.tests) identity.push_back(stamp_of(test.input));
    const auto entry = cached(key_of(identity), context.stop, [&](const Path& folder) {
        double slowest = -1;
        for (const Entry& solution : measured != nullptr ? *measured : run_them()) {
            for (const Result& result : solution.results)
                slowest = solution.keeps_promise() ? std::max(slowest, seconds(result.time)) : slowest;
        }
        replace_file(folder / "seconds", fmt::format("{}", slowest));
        return Provenance{.reusable = slowest >= 0};
    });
    const double slowest = parse_number<double>(read_file(entry->folder / "seconds")).value_or(-1);
    milliseconds& limit = target.settings.running.time_limit;
    if (slowest < 0)
        return context.warning(
            fmt::format("no accepted solution of {} passes here, so its time limit is taken as {:g} s", problem.id,
                        seconds(limit)));
    const auto [factor, step] = *problem.time_rule;
    limit = milliseconds(std::llround(1000 * step * std::max(1.0, std::ceil(slowest * factor / step))));
}

}  // namespace judge
