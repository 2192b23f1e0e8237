#include "workflow/gen.hpp"

#include "problem/door.hpp"
#include "process/parallel.hpp"

namespace judge {

Paths generate_tests(const Target& target, const GeneratePlan& plan, const Context& context) {
    require_generator(target);
    const Settings& settings = target.settings;
    if (settings.makers.reference.empty() && settings.referees.interactor.empty()) {
        const std::string fault = "there is no reference to give the answers; write brute.cpp, or pass --brute";
        if (target.problem && target.problem->is_in_kit() && plan.folder.empty()) throw Error(fault);
        context.warning(fault);
    }
    TestMaker maker = make_test_maker(settings, context);
    if (plan.largest) maker.generator.reset();
    if (plan.largest && !maker.description) fail("--largest needs a description of the input; pass --input");
    const SeedArguments arguments(settings, plan.largest ? Words{"largest"} : plan.generator_arguments, plan.most_size);
    const Path folder = plan.folder.empty() ? stored_tests(target).own_folder : plan.folder;
    if (folder.empty()) fail("nothing is written into a package; pass --out");
    require_outside_packages(folder / "test");
    Paths inputs(plan.count);
    in_parallel(settings.running.jobs, plan.count, [&](Tasks& tasks, int) {
        Worker worker(context.stop);
        for (uint64_t i = 0; tasks.take(i);) {
            throw_if_stopped(context.stop);
            const uint64_t seed = plan.first_seed + i;
            context.progress(fmt::format("generating test {} of {}", i + 1, plan.count));
            const File input = maker.generate(worker, arguments(seed));
            std::optional<File> answer;
            try {
                answer = maker.answer(worker, input, arguments(seed));
            } catch (
                const ReferenceFailed& failure) {  // The largest input is worth having, if only to time the solution.
                if (!plan.largest || !failure.timed_out) throw;
                context.warning("the reference is too slow for the largest input, which gets no answer");
            }
            inputs[i] = store_test(folder / fmt::format("{}-{}", plan.largest ? "largest" : "seed", seed), input.text(),
                                   answer ? std::optional(answer->text()) : std::nullopt);
        }
    });
    return inputs;
}

}  // namespace judge
