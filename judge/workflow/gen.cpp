#include "workflow/gen.hpp"

#include "problem/scaffold.hpp"
#include "process/parallel.hpp"

namespace judge {

Paths generate_tests(const Target& target, const GeneratePlan& plan, const Context& context) {
    require_generator(target);
    const Settings& settings = target.settings;
    if (settings.makers.reference.empty() && settings.referees.interactor.empty()) {
        fail("{} has no reference to give the answers; write brute.cpp there, or pass --brute",
             shown(target.problem ? target.problem->folder : target.source.parent_path()));
    }
    const TestMaker maker = make_test_maker(settings, context);
    const SeedArguments arguments(settings, plan.generator_arguments, plan.most_size);
    const fs::path folder = plan.folder.empty() ? stored_tests(target).own_folder : plan.folder;
    if (folder.empty()) fail("nothing is written into a package; pass --out");
    Paths inputs(plan.count);
    in_parallel(settings.running.jobs, plan.count, [&](Tasks& tasks, int) {
        Worker worker(context.stop);
        for (uint64_t i = 0; tasks.take(i);) {
            const uint64_t seed = plan.first_seed + i;
            context.progress(fmt::format("generating test {} of {}", i + 1, plan.count));
            const File input = maker.generate(worker, arguments(seed));
            const std::optional<File> answer = maker.answer(worker, input, arguments(seed));
            inputs[i] = store_test(folder / fmt::format("seed-{}", seed), input.text(),
                                   answer ? std::optional(answer->text()) : std::nullopt);
        }
    });
    return inputs;
}

}  // namespace judge
