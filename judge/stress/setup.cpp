// Gets the programs of a stress test ready, and chooses where its inputs come from.
#include <future>

#include "solution/explain/explain.hpp"
#include "stress/hunt.hpp"
#include "stress/legality.hpp"
#include "stress/source.hpp"

namespace judge {
namespace {

constexpr Bytes LARGEST_TEST = 64 * MB;

// Each failure is confirmed with plain starts.
void keep_helpers_warm(StressSetup& setup) {
    for (std::optional<Program>* helper : {&setup.maker.generator, &setup.maker.reference}) {
        if (*helper) (*helper)->stays_warm = true;
    }
    for (Program& validator : setup.maker.validators) validator.stays_warm = true;
    if (setup.grading.checker) setup.grading.checker->program.stays_warm = true;
}

std::shared_ptr<InputSource> source_for(const StressSetup& setup, const StressChoices& choices) {
    if (setup.maker.generator) return generated_inputs(choices.first_seed);
    const std::shared_ptr<InputSource> source = described_inputs(setup, choices);
    const bool can_change =
        !setup.examples.empty() && (source ? !choices.is_replay() && !choices.most_size : setup.is_validated);
    return can_change ? with_changed_examples(source, choices.first_seed) : source;
}

}  // namespace

StressSetup prepare_stress(const TimedTarget& target, const StressChoices& choices, const Context& context) {
    const Settings& settings = target.settings;
    description_in(settings);  // A mistake in it is reported before anything is compiled.
    if (!settings.makers.can_generate() && target.problem.stored_tests().empty() && !target.problem.has_recipes())
        require_generator(target);
    auto solution = std::async(std::launch::async, [&] { return compile_solution(target.source, settings, context); });
    StressSetup setup{
        .maker = make_test_maker(settings, context, LARGEST_TEST),
        .arguments = SeedArguments(settings, choices.generator_arguments, choices.most_size.value_or(100)),
        .grading = prepare_grading(settings, context),
        .solution = solution.get()};
    setup.maker.groups_arguments = validator_arguments_in(target.problem);
    setup.is_validated =
        !settings.makers.validator.empty() || (!setup.maker.validators.empty() && !settings.makers.lacks_a_validator);
    setup.is_package = target.problem.data.own_folder.empty();
    setup.wants_large_inputs = !choices.most_size && settings.makers.can_generate();
    setup.settings = settings;
    setup.settings.known.samples = samples_of(target.problem);
    setup.is_from_page = target.is_described_by_page;
    keep_helpers_warm(setup);
    gather_stored(setup, target, choices);
    if (setup.maker.description) setup.doubts = open_doubts(target.doubts, *setup.maker.description, setup.examples);
    setup.signs = std::make_shared<Signs>(settings.toolchain, context);
    if (choices.is_for_slowest) return setup;
    if (!setup.maker.generator && !setup.maker.description) {
        if (setup.stored.empty() && setup.saved.empty() && !target.problem.has_recipes()) require_generator(target);
        setup.variants = infer_from_samples(setup.examples, setup.is_validated, context.stop);
    }
    setup.source = source_for(setup, choices);
    if (choices.is_replay()) append(setup.saved, std::exchange(setup.stored, {}));
    return setup;
}

}  // namespace judge
