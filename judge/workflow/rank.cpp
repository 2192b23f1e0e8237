#include "workflow/rank.hpp"

#include "testgen/suite.hpp"
#include "testgen/timing.hpp"
#include "testgen/unchecked.hpp"

namespace judge {

Ranking rank(const Words& sources, const Selection& selection, const Path& tests, const Context& context) {
    if (sources.empty()) fail("name the sources to rank; see `judge rank --help`");
    if (selection.problem.empty() && tests.empty()) fail("name the tests, with --problem or --tests");
    Target target =
        resolve(selection.problem.empty() ? Problem{.folder = current_folder()} : find_problem(selection.problem),
                selection.flags);
    const Suite suite = suite_of(target, {.places = tests.empty() ? Paths{} : Paths{tests}}, context);
    settle_time_limit(target, context);
    const Rules rules = make_rules(target.settings, context);
    const auto has_answer = [](const Test& test) { return !test.answer.empty(); };
    if (!rules.checker && !rules.interactor && std::ranges::none_of(suite.tests, has_answer))
        fail("no input has an answer, so nothing can be judged");

    std::vector<Promise> promises;
    for (const std::string& source : sources) {
        if (!is_taken(source)) fail("{}: no such file", source);
        promises.push_back({.source = absolute_path(source), .name = source});
    }
    keep_apart(promises, target.settings.toolchain);
    Ranking ranking{.rows = judge_entries(promises, target.settings.toolchain, rules, suite.tests, suite.groups,
                                          Extent::counting, context),
                    .left_out = suite.left_out,
                    .unchecked = unchecked_in(target, suite)};
    for (const Entry& row : ranking.rows) {
        Words sentences = unchecked_in(row.results);
        if (std::ranges::count(row.results, Verdict::unjudged, &Result::verdict) > 0)
            sentences.emplace_back("some tests have no answer; they are marked -, and earn nothing");
        for (const std::string& sentence : sentences) {
            if (!contains(ranking.unchecked, sentence)) ranking.unchecked.push_back(sentence);
        }
    }
    for (const Test& test : suite.tests) ranking.tests.push_back(test.name);
    std::ranges::stable_sort(ranking.rows, std::greater(), [](const Entry& row) {
        return std::tuple(score_of(row), row.verdict == Verdict::AC, row.passed(), !row.results.empty());
    });
    return ranking;
}

}  // namespace judge
