// `judge rank`: many sources on one problem, best first.
#include "commands/command.hpp"
#include "report/json.hpp"
#include "report/tables.hpp"
#include "suite/timing.hpp"
#include "suite/unchecked.hpp"
#include "writing/door.hpp"

namespace judge {
namespace {

struct RankOptions {
    std::string problem, tests, csv;
    bool json = false;
};

Ranking rank(const Words& sources, const TimedTarget& target, const Context& context) {
    const Suite suite = suite_of(target, {}, context);
    const Grading grading = prepare_grading(target.settings, context);
    const auto has_answer = [](const Test& test) { return !test.answer.empty(); };
    if (!grading.checker && !grading.interactor && std::ranges::none_of(suite.tests, has_answer))
        fail("no input has an answer, so nothing can be judged");

    std::vector<Promise> promises;
    for (const std::string& source : sources) {
        if (!is_taken(source)) fail("{}: no such file", source);
        promises.push_back({.source = absolute_path(source), .name = source});
    }
    Toolchain toolchain = target.settings.toolchain;
    keep_apart(promises, toolchain);
    Ranking ranking{
        .rows = judge_entries(promises, toolchain, grading, suite.tests, suite.groups, Extent::counting, context),
        .left_out = suite.left_out,
        .unchecked = unchecked_in(target, suite)};
    append(ranking.unchecked, unchecked_in(ranking.rows));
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

Exit run_rank(const RankOptions& options, const Call& call) {
    const Words sources = call.all_operands();
    Selection selection{.problem = options.problem, .flags = call.flags};
    if (!options.tests.empty()) selection.tests = {options.tests};
    Paths in_use(sources.begin(), sources.end());
    append(in_use, selection.tests);
    const OutputFile csv(options.csv, Output::csv, in_use);
    if (sources.empty()) throw UsageError("name the sources to rank");
    if (options.problem.empty() && options.tests.empty()) fail("name the tests, with --problem or --tests");

    const Ranking ranking = rank(sources, TimedTarget(resolve(selection), call.context), call.context);
    call.terminal.print(options.json ? as_json(ranking) : ranking_text(call.terminal, ranking));
    if (!options.csv.empty()) csv.write(as_csv(ranking));
    Exit exit = Exit::ok;
    for (const Entry& row : ranking.rows) {
        if (row.verdict != Verdict::unjudged) continue;
        call.terminal.error(fmt::format("{} was not judged: {}", row.promise.name, row.message));
        exit = Exit::judge_failed;
    }
    return exit;
}

}  // namespace

Subcommand rank_command() {
    const auto own = std::make_shared<RankOptions>();
    return {
        .name = "rank",
        .summary = "Judge many sources on one problem, and list them best first",
        .examples = {"judge rank students/*.cpp --problem hdu1429 --csv marks.csv"},
        .operands = {{"SOURCE...", "One for each student"}},
        .options = {text_option("--problem", "ID", own->problem, "The problem: an id or a folder"),
                    text_option("--tests", "DIR", own->tests, "Or just a folder of tests"),
                    text_option("--csv", "FILE", own->csv, "Also write the table for a spreadsheet"),
                    json_option(own->json)},
        .settings = Scope::judging,
        .usual_settings = {"-t", "-m", "--compare", "--checker"},
        .run = [own](const Call& call) { return run_rank(*own, call); },
    };
}

}  // namespace judge
