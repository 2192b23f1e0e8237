#include "workflow/suite.hpp"

#include "process/parallel.hpp"
#include "workflow/authors.hpp"

namespace judge {
namespace {

std::shared_ptr<const CacheEntry> cook(const Recipe& recipe, const Authors& authors, const Events& events) {
    const Options& options = authors.options;
    Words identity = {"test",
                      shell_line(recipe.arguments),
                      options.input_file,
                      options.output_file,
                      options.raw_input ? "raw" : "",
                      options.checker};
    for (const auto* author : {&authors.generator, &authors.validator, &authors.reference}) {
        identity.push_back(*author ? (*author)->source : "");
        if (!*author) continue;
        for (const fs::path& file : (*author)->files) identity.push_back(fingerprint(file));
    }
    return cached(key_of(identity), [&](const fs::path& folder) {
        events.step("generating " + recipe.name);
        Worker worker;
        File input = File::scratch(), answer = File::scratch();
        generate(worker, authors, recipe.arguments, input);
        complete_test(worker, authors, recipe.arguments, input, answer);
        File::create(folder / "input").write(input);
        File::create(folder / "answer").write(answer);
        return Provenance{};
    });
}

void add_generated(Suite& suite, const Problem& problem, const Options& options, const Events& events) {
    if (options.generator.empty() || (options.reference.empty() && options.interactor.empty())) {
        fail("{}: [generate] needs a generator and a reference; write gen.cpp and brute.cpp beside it",
             shown(problem.settings_file()));
    }
    const Authors authors = make_authors(options, events);
    suite.generated.resize(problem.recipes.size());
    in_parallel(options.jobs, problem.recipes.size(), [&](Tasks& tasks) {
        for (uint64_t i = 0; tasks.take(i);) suite.generated[i] = cook(problem.recipes[i], authors, events);
    });
    for (size_t i = 0; i < problem.recipes.size(); ++i) {
        const fs::path& folder = suite.generated[i]->folder;
        suite.tests.push_back({problem.recipes[i].name, folder / "input", folder / "answer"});
    }
}

}  // namespace

Found stored_tests(const Target& target, const std::vector<fs::path>& places) {
    if (!places.empty()) return tests_in(places);
    if (!target.problem) return tests_near(target.source);
    const fs::path folder = target.problem->testdata();
    return {is_folder(folder) ? tests_in({folder}).tests : std::vector<Test>{}, shown(folder), folder / ""};
}

Suite suite_of(const Target& target, const std::vector<fs::path>& places, const Events& events) {
    Found found = stored_tests(target, places);
    Suite suite{std::move(found.tests), {}};
    if (places.empty() && target.problem && !target.problem->recipes.empty()) {
        add_generated(suite, *target.problem, target.options, events);
    }
    if (suite.tests.empty()) fail("no tests in {}; a test is a pair such as 1.in and 1.out", found.looked_in);
    return suite;
}

}  // namespace judge
