#include "testgen/suite.hpp"

#include "process/parallel.hpp"
#include "testgen/maker.hpp"

namespace judge {
namespace {

constexpr size_t NAMES_A_REASON = 5;

std::shared_ptr<const CacheEntry> cook(const Recipe& recipe, const TestMaker& maker, const Context& context) {
    Words identity = {"test",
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
        File::create(folder / "input").write(input);
        if (answer) File::create(folder / "answer").write(*answer);
        return Provenance{};
    });
}

void add_generated(Suite& suite, const Problem& problem, const Settings& settings, const Context& context) {
    if (settings.makers.generator.empty() ||
        (settings.makers.reference.empty() && settings.referees.interactor.empty())) {
        fail("{}: [generate] needs a generator and a reference; write gen.cpp and brute.cpp beside it",
             shown(problem.settings_file()));
    }
    const TestMaker maker = make_test_maker(settings, context);
    const std::vector<Recipe>& recipes = problem.recipes;
    suite.generated.resize(recipes.size());
    for_each_in_parallel(settings.running.jobs, recipes.size(),
                         [&](size_t i) { suite.generated[i] = cook(recipes[i], maker, context); });
    for (size_t i = 0; i < recipes.size(); ++i) {
        const fs::path& folder = suite.generated[i]->folder;
        suite.tests.push_back(
            {.name = recipes[i].name, .input = folder / "input", .answer = maker.reference ? folder / "answer" : ""});
    }
}

}  // namespace

Suite suite_of(const Target& target, const Paths& places, const Context& context) {
    Suite suite{stored_tests(target, places)};
    if (places.empty() && target.problem && !target.problem->recipes.empty()) {
        add_generated(suite, *target.problem, target.settings, context);
    }
    if (!suite.tests.empty()) return suite;
    Words lines = {fmt::format("no tests in {}; a test is a pair such as 1.in and 1.out", suite.looked_in)};
    append(lines, in_words(suite.left_out));
    throw Error(joined(lines, "\n"));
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
