#include "grade/entries.hpp"

#include <cmath>

#include "process/parallel.hpp"

namespace judge {
namespace {

constexpr size_t ENTRIES_AT_ONCE = 32;

bool is_within(const std::string& pattern, const std::string& name) {
    return pattern.empty() || matches(pattern, name);
}

std::string broken_expectation(const Entry& entry, const Expectation& expected) {
    const std::string where = expected.tests.empty() ? "" : " in " + expected.tests;
    bool has_required = expected.required.empty();
    for (const Result& result : entry.results) {
        if (!is_within(expected.tests, result.test.name)) continue;
        has_required |= contains(expected.required, result.verdict);
        if (expected.permitted.empty() || contains(expected.permitted, result.verdict)) continue;
        return fmt::format("gets {} on {}, which is not permitted{}", name_of(result.verdict), result.test.name, where);
    }
    if (!has_required) return fmt::format("never gets {}{}", name_of(expected.required[0]), where);
    if (!expected.score) return "";
    double points = 0;
    for (const Score::Group& group : entry.score ? entry.score->groups : std::vector<Score::Group>{})
        points += is_within(expected.tests, group.name) ? group.points : 0;
    const auto [least, most] = *expected.score;
    if (points >= least - 1e-6 && points <= most + 1e-6) return "";
    return fmt::format("scores {:g}{}, not {:g}{}", points, where, least,
                       most > least ? fmt::format(" to {:g}", most) : "");
}

std::string broken_promise(const Entry& entry) {
    const Promise& promise = entry.promise;
    const bool has_some = entry.score && entry.score->points > 0,
               has_all = entry.score && entry.score->points >= entry.score->most - 1e-6;
    if (entry.verdict == Verdict::CE || (!promise.verdicts.empty() && !contains(promise.verdicts, entry.verdict)))
        return fmt::format("gets {}", name_of(entry.verdict));
    if (promise.is_partial && (!has_some || has_all)) return has_all ? "gets the full score" : "scores nothing";
    for (const Expectation& expected : promise.expectations) {
        if (std::string broken = broken_expectation(entry, expected); !broken.empty()) return broken;
    }
    return "";
}

// The batch is judged together, so that all cores stay busy.
void judge_batch(std::span<Entry> batch, const Toolchain& toolchain, const Rules& rules, const std::vector<Test>& tests,
                 const std::vector<TestGroup>& groups, Extent extent, const Context& context) {
    std::vector<Program> programs(batch.size());
    for_each_in_parallel(rules.running.jobs, batch.size(), [&](size_t i) {
        batch[i] = {.promise = batch[i].promise};
        try {
            programs[i] = compile(batch[i].promise.source, toolchain, context);
        } catch (const CompileError& error) {
            batch[i].verdict = Verdict::CE;
            batch[i].message = error.what();
        }
    });
    std::vector<Scoreboard> boards(batch.size(), Scoreboard(groups));
    const auto is_wanted = [&](size_t i, const Test& test) {
        const Promise& promise = batch[i].promise;
        const auto needs_verdicts = [](const Expectation& expected) {
            return !expected.permitted.empty() || !expected.required.empty();
        };
        if (batch[i].verdict == Verdict::CE) return false;
        if (extent == Extent::all || std::ranges::any_of(promise.expectations, needs_verdicts)) return true;
        return groups.empty() && extent == Extent::promise && !promise.is_partial ? batch[i].verdict == Verdict::AC
                                                                                  : boards[i].can_count(test.name);
    };
    const auto record = [&](size_t i, Result result) {
        if (result.verdict == Verdict::unjudged && extent != Extent::counting)
            fail("{}: {}", shown(result.test.input), result.message);
        boards[i].add(result);
        if (batch[i].verdict != Verdict::AC || extent == Extent::counting) result.evidence = {};
        if (batch[i].verdict == Verdict::AC && result.verdict != Verdict::unjudged) batch[i].verdict = result.verdict;
        batch[i].results.push_back(std::move(result));
    };
    judge_all(rules, programs, tests, {.is_wanted = is_wanted, .record = record}, context);
    for (size_t i = 0; i < batch.size(); ++i) {
        batch[i].score = boards[i].score(batch[i].results);
        batch[i].broken = broken_promise(batch[i]);
    }
}

}  // namespace

std::vector<Entry> judge_entries(const std::vector<Promise>& promises, const Toolchain& toolchain, const Rules& rules,
                                 const std::vector<Test>& tests, const std::vector<TestGroup>& groups, Extent extent,
                                 const Context& context) {
    std::vector<Entry> entries(promises.size());
    for (size_t i = 0; i < promises.size(); ++i) entries[i].promise = promises[i];
    const std::function<void(std::span<Entry>)> judge_some = [&](std::span<Entry> batch) {
        try {
            judge_batch(batch, toolchain, rules, tests, groups, extent, context);
        } catch (
            const Error& error) {  // In a class, one source that trips the checker must not cost the others their rows.
            if (extent != Extent::counting) throw;
            if (batch.size() == 1)
                batch[0] = {.promise = batch[0].promise, .verdict = Verdict::unjudged, .message = error.what()};
            for (size_t i = 0; batch.size() > 1 && i < batch.size(); ++i) judge_some(batch.subspan(i, 1));
        }
    };
    for (size_t i = 0; i < entries.size(); i += ENTRIES_AT_ONCE)
        judge_some(std::span(entries).subspan(i, std::min(ENTRIES_AT_ONCE, entries.size() - i)));
    return entries;
}

}  // namespace judge
