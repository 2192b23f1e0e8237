#include "testgen/suite.hpp"

#include <set>

#include "process/parallel.hpp"
#include "testgen/failures.hpp"
#include "testgen/maker.hpp"

namespace judge {
namespace {

constexpr size_t NAMES_A_REASON = 5;

std::shared_ptr<const CacheEntry> cook(const Recipe& recipe, const TestMaker& maker, const Context& context) {
    Words identity = {"test pair",
                      maker.description ? maker.description->text : "",
                      shell_line(recipe.arguments),
                      maker.running.input_file,
                      maker.running.output_file,
                      fmt::format("{} {}", maker.running.raw_input, maker.answer_is_for_checker),
                      maker.interactor ? maker.interactor->program.identity : ""};
    for (const auto& program : {maker.generator, maker.validator, maker.reference}) {
        identity.push_back(program ? program->source.string() + program->identity : "");
    }
    return cached(key_of(identity), context.stop, [&](const fs::path& folder) {
        context.step("generating " + recipe.name);
        Worker worker(context.stop);
        const File input = maker.generate(worker, recipe.arguments);
        const std::optional<File> answer = maker.answer(worker, input, recipe.arguments);
        File::create(folder / "test.in").write(input);
        if (answer) File::create(folder / "test.out").write(*answer);
        return Provenance{};
    });
}

void add_generated(Suite& suite, const std::vector<Recipe>& recipes, const Target& target, const Context& context) {
    const Settings& settings = target.settings;
    if ((settings.makers.generator.empty() && settings.makers.description.empty()) ||
        (settings.makers.reference.empty() && settings.referees.interactor.empty())) {
        fail("{}: [generate] needs a generator and a reference; write gen.cpp and brute.cpp beside it",
             shown(target.problem->settings_file()));
    }
    const TestMaker maker = make_test_maker(settings, context);
    suite.generated.resize(recipes.size());
    for_each_in_parallel(settings.running.jobs, recipes.size(),
                         [&](size_t i) { suite.generated[i] = cook(recipes[i], maker, context); });
    for (size_t i = 0; i < recipes.size(); ++i) {
        const fs::path& folder = suite.generated[i]->folder;
        suite.tests.push_back({.name = recipes[i].name,
                               .input = folder / "test.in",
                               .answer = maker.reference ? folder / "test.out" : ""});
    }
}

// A word is a test's name, or else its file, or else a folder or the last part of names.
std::set<std::string> named_by(const std::string& word, const Words& names, const std::vector<Test>& stored) {
    if (contains(names, word)) return {word};
    std::set<std::string> found;
    for (const Test& test : stored) {
        if (test.input == absolute_path(word) || test.input.filename() == word) found.insert(test.name);
    }
    for (const std::string& name : names) {
        if (contains('/' + name + '/', '/' + word + (word.ends_with('/') ? "" : "/"))) found.insert(name);
    }
    if (found.empty()) fail(R"(there is no file or test "{}"; did you mean "{}"?)", word, nearest(word, names));
    return found;
}

void keep_failed(std::set<std::string>& chosen, const fs::path& source, const Context& context) {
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
    std::vector<Recipe> recipes =
        choice.places.empty() && target.problem ? target.problem->recipes : std::vector<Recipe>{};
    Words names;
    for (const Test& test : suite.tests) names.push_back(test.name);
    for (const Recipe& recipe : recipes) names.push_back(recipe.name);
    if (names.empty()) {
        Words lines = {fmt::format("no tests in {}; a test is a pair such as 1.in and 1.out", suite.looked_in)};
        append(lines, in_words(suite.left_out));
        throw Error(joined(lines, "\n"));
    }

    std::set<std::string> chosen =
        choice.names.empty() ? std::set(names.begin(), names.end()) : std::set<std::string>{};
    for (const std::string& word : choice.names) chosen.merge(named_by(word, names, suite.tests));
    if (choice.only_failed) keep_failed(chosen, target.source, context);
    suite.skipped = std::erase_if(suite.tests, [&](const Test& test) { return !chosen.contains(test.name); }) +
                    std::erase_if(recipes, [&](const Recipe& recipe) { return !chosen.contains(recipe.name); });
    if (!recipes.empty()) add_generated(suite, recipes, target, context);
    return suite;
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
