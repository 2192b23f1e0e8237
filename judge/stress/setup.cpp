// Gets the programs of a stress test ready, and chooses where its inputs come from.
#include <future>

#include "explain/explain.hpp"
#include "stress/source.hpp"
#include "stress/stored.hpp"
#include "stress/suspect.hpp"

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

std::shared_ptr<InputSource> source_for(const StressSetup& setup, const Target& target, const StressChoices& choices,
                                        const Context& context) {
    if (setup.maker.generator) return generated_inputs(choices.first_seed);
    if (!setup.maker.description && setup.examples.empty() && setup.stored.empty()) require_generator(target);
    const std::shared_ptr<InputSource> source =
        setup.maker.description ? described_inputs(*setup.maker.description, choices)
                                : guessed_inputs(setup, choices, target.settings.toolchain, context);
    if (const auto guess = source && !setup.is_validated ? source->guesswork("") : std::nullopt) {
        context.warning(fmt::format("the input was inferred from {}; to correct it, pass\n--input {}",
                                    counted(setup.examples.size(), "sample"), shell_line({guess->description})));
    }
    const bool can_change =
        !setup.examples.empty() && (source ? !choices.is_replay() && !choices.most_size : setup.is_validated);
    return can_change ? with_changed_examples(source, choices.first_seed) : source;
}

}  // namespace

StressSetup prepare_stress(const TimedTarget& target, const StressChoices& choices, const Context& context) {
    const Settings& settings = target.settings;
    if (settings.makers.generator.empty() && !description_in(settings) && target.problem.stored_tests().empty())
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
    setup.doubts = doubts_of_page(target);
    keep_helpers_warm(setup);
    if (choices.is_for_slowest) return setup;
    gather_stored(setup, target);
    setup.source = source_for(setup, target, choices, context);
    if (choices.named_seeds) setup.saved.clear();  // What other seeds found is not theirs.
    if (choices.is_replay()) append(setup.saved, std::exchange(setup.stored, {}));
    return setup;
}

}  // namespace judge
