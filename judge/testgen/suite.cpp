#include "testgen/suite.hpp"

#include <set>

#include "grade/judging.hpp"
#include "problem/config.hpp"
#include "problem/decode.hpp"
#include "process/parallel.hpp"
#include "testgen/failures.hpp"
#include "testgen/maker.hpp"
#include "testgen/unchecked.hpp"

namespace judge {
namespace {

constexpr size_t NAMES_A_REASON = 5;

std::shared_ptr<const CacheEntry> cook(const Test& test, const TestMaker& maker, const Context& context) {
    const Recipe& recipe = *test.recipe;
    Words identity = {"test pair",
                      shell_line(recipe.arguments),
                      recipe.written_file,
                      recipe.has_input ? fingerprint(test.input) : "",
                      maker.description ? maker.description->text : "",
                      maker.running.input_file,
                      maker.running.output_file,
                      fmt::format("{} {}", maker.running.raw_input, maker.answer_is_for_checker),
                      maker.interactor ? maker.interactor->program.identity : ""};
    for (const auto& program : {maker.generator, maker.reference})
        identity.push_back(program ? program->source.string() + program->identity : "");
    for (const Program& validator : maker.validators) identity.push_back(validator.identity);
    return cached(key_of(identity), context.stop, [&](const Path& folder) {
        context.step("generating " + test.name);
        Worker worker(context.stop);
        File input = recipe.has_input ? open_as_text(test.input) : maker.generate(worker, recipe.arguments);
        if (!recipe.written_file.empty() && !worker.take_output_from(recipe.written_file)) {
            blame("generator", *maker.generator, "did not write " + recipe.written_file, "");
        }
        if (!recipe.written_file.empty()) input = decoded(std::move(worker.output));
        const std::optional<File> answer = maker.answer(worker, input, recipe.arguments, test);
        File::create(folder / "test.in").write(input);
        if (answer) File::create(folder / "test.out").write(*answer);
        return Provenance{};
    });
}

void make_generated(Suite& suite, const Target& target, const Context& context) {
    const Settings& settings = target.settings;
    const Problem& problem = *target.problem;
    const bool can_answer = !settings.makers.reference.empty() || !settings.referees.interactor.empty();
    if (problem.is_package && !can_answer)
        fail("{}: its main solution cannot be run here, and has to give the answers", shown(problem.folder));
    if (!problem.is_package &&
        (!can_answer || (settings.makers.generator.empty() && settings.makers.description.empty()))) {
        fail("{}: [generate] needs a generator and a reference; write gen.cpp and brute.cpp beside it",
             shown(problem.settings_file()));
    }
    const TestMaker common = make_test_maker(settings, context);
    suite.hold = hold_whole_cache(context.stop);
    for_each_in_parallel(settings.running.jobs, suite.tests.size(), [&](size_t i) {
        Test& test = suite.tests[i];
        if (!test.recipe) return;
        TestMaker maker = common;
        if (!test.recipe->generator.empty())
            maker.generator = compile_helper(test.recipe->generator, "generator", settings.toolchain, context);
        const Path folder = cook(test, maker, context)->folder;
        test.input = folder / "test.in";
        test.answer = maker.reference ? folder / "test.out" : "";
    });
}

// Results and scores go by name, so the second test that is called "1" becomes "1 (2)".
void make_names_unique(std::vector<Test>& tests) {
    std::set<std::string> taken;
    for (Test& test : tests) {
        const std::string name = test.name;
        for (int copy = 2; !taken.insert(test.name).second; ++copy) test.name = fmt::format("{} ({})", name, copy);
        if (test.name != name) test.other_names.push_back(name);
    }
}

// Finds the members of a kit's groups, and tells each test what it is worth.
std::vector<TestGroup> groups_of(const Problem& problem, std::vector<Test>& tests) {
    std::vector<TestGroup> groups = problem.groups;
    std::map<std::string, double> worths;
    for (TestGroup& group : groups) {
        for (const Test& test : tests) {
            if (std::ranges::any_of(group.patterns, [&](auto& pattern) { return Expectation{pattern}.covers(test); }))
                group.members.push_back({.test = test.name});
        }
        if (!group.patterns.empty() && group.members.empty()) {
            fail("{}: no test fits the group {}: {}", shown(problem.settings_file()), group.name,
                 joined(group.patterns, " "));
        }
        const double shares = group.scoring == TestGroup::sum ? static_cast<double>(group.members.size()) : 1;
        for (auto& [test, worth] : group.members)
            worths[test] = worth = group.patterns.empty() ? worth : group.points / shares;
    }
    for (Test& test : tests) test.worth = worths.contains(test.name) ? worths[test.name] : 1;
    return groups;
}

// A word is a test's name, or else its file, or else a folder or the last part of names.
std::set<std::string> named_by(const std::string& word, const Words& names, const std::vector<Test>& tests,
                               bool is_exact) {
    std::set<std::string> found, meanings;  // A folder is one meaning, however many tests it holds.
    const auto add = [&](const Test& test, const std::string& meaning) {
        found.insert(test.name);
        meanings.insert(meaning);
    };
    const Path file = absolute_path(word);
    for (const Test& test : tests) {
        if (test.name == word || contains(test.other_names, word))
            add(test, test.recipe ? test.name : shown(test.input));
    }
    for (const Test& test : found.empty() ? tests : std::vector<Test>{}) {
        const std::string part = '/' + word + (word.ends_with('/') ? "" : "/");
        const size_t at = ('/' + test.name + '/').find(part);
        if (test.input == file || (!is_file(file) && test.input.filename() == word)) {
            add(test, shown(test.input));
        } else if (at != std::string::npos) {
            add(test, test.name.substr(0, at + part.size() - 2));
        }
    }
    if (is_exact && meanings.size() > 1)
        fail("\"{}\" may mean {} or {}; name one of them", word, *meanings.begin(), *std::next(meanings.begin()));
    if (found.empty()) fail(R"(there is no file or test "{}"; did you mean "{}"?)", word, nearest(word, names));
    return found;
}

void keep_failed(std::set<std::string>& chosen, const Path& source, const Context& context) {
    std::set<std::string> failed;
    for (const std::string& name : failed_tests(source)) {
        if (chosen.contains(name)) failed.insert(name);
    }
    if (failed.empty()) return context.warning("no test failed last time, so all are run");
    chosen = failed;
}

}  // namespace

Suite suite_of(const Target& target, const TestChoice& choice, const Context& context) {
    Suite suite{stored_tests(target, choice.places)};
    if (target.problem && choice.places.empty()) {
        if (target.problem->is_package) suite.tests.clear();
        append(suite.tests, target.problem->tests);
    }
    make_names_unique(suite.tests);
    if (target.problem && choice.places.empty() && !suite.tests.empty())
        suite.groups = groups_of(*target.problem, suite.tests);
    append(suite.left_out, unread_settings(target, suite.tests));
    Words names;
    for (const Test& test : suite.tests) names.push_back(test.name);
    if (names.empty()) {
        Words lines = {fmt::format("no tests in {}; a test is a pair such as 1.in and 1.out", suite.looked_in)};
        append(lines, in_words(suite.left_out));
        throw Error(joined(lines, "\n"));
    }

    std::set<std::string> chosen =
        choice.names.empty() ? std::set(names.begin(), names.end()) : std::set<std::string>{};
    for (const std::string& word : choice.names) chosen.merge(named_by(word, names, suite.tests, choice.is_exact));
    if (choice.only_failed) keep_failed(chosen, target.source, context);
    suite.skipped = std::erase_if(suite.tests, [&](const Test& test) { return !chosen.contains(test.name); });
    if (suite.skipped > 0) suite.groups.clear();
    if (std::ranges::any_of(suite.tests, [](const Test& test) { return test.recipe.has_value(); }))
        make_generated(suite, target, context);
    return suite;
}

Paths files_behind(const Target& target, const Paths& places) {
    const Settings& settings = target.settings;
    Paths files = config_files(target.source.parent_path());
    Paths programs = {target.source, settings.referees.checker, settings.referees.interactor};
    if (target.problem) files.push_back(target.problem->settings_file());
    for (const Test& test : stored_tests(target, places).tests)
        append(files, test.container.empty() ? Paths{test.input, test.answer} : Paths{test.container});
    if (target.problem && !target.problem->tests.empty())
        append(programs, {settings.makers.generator, settings.makers.validator, settings.makers.reference});
    std::erase(programs, "");
    for (const Path& program : programs) append(files, parts_of(program, settings.toolchain).files());
    return files;
}

Words in_words(const std::vector<LeftOut>& left_out) {
    std::map<std::string, Words> by_reason;
    for (const auto& [file, reason] : left_out) by_reason[reason].push_back(shown(file));
    Words lines;
    for (auto& [reason, names] : by_reason) {
        const size_t count = names.size();
        names.resize(std::min(count, NAMES_A_REASON));
        const std::string more = count > names.size() ? fmt::format(" and {} more", count - names.size()) : "";
        lines.push_back(fmt::format("{}{}{} {}", joined(names, ", "), more, count > 1 ? ": each" : "", reason));
    }
    return lines;
}

}  // namespace judge
