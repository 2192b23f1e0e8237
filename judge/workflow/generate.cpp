#include "workflow/generate.hpp"

#include "process/parallel.hpp"
#include "workflow/authors.hpp"
#include "workflow/store.hpp"

namespace judge {

std::vector<fs::path> generate_tests(const Target& target, const GeneratePlan& plan, const Events& events) {
    require_generator(target);
    const Options& options = target.options;
    if (options.reference.empty() && options.interactor.empty()) {
        fail("{} has no reference to give the answers; write brute.cpp there, or pass --brute",
             shown(target.problem->folder()));
    }
    const Authors authors = make_authors(options, events);
    const fs::path folder = plan.folder.empty() ? target.problem->testdata() : plan.folder;
    std::vector<fs::path> inputs(plan.count);
    in_parallel(options.jobs, plan.count, [&](Tasks& tasks) {
        Worker worker;
        File input = File::scratch(), answer = File::scratch();
        for (uint64_t i = 0; tasks.take(i);) {
            const uint64_t seed = plan.first_seed + i;
            events.progress(fmt::format("generating test {} of {}", i + 1, plan.count));
            const Words arguments = generator_arguments(options, plan.generator_arguments, seed, plan.most_size);
            generate(worker, authors, arguments, input);
            complete_test(worker, authors, arguments, input, answer);
            inputs[i] = store_test(folder / fmt::format("seed-{}", seed), input.text(),
                                   authors.reference ? std::optional(answer.text()) : std::nullopt);
        }
    });
    return inputs;
}

}  // namespace judge
