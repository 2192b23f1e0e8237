// Gets the programs of a stress test ready, and its description.
#include "stress/tester.hpp"

#include <future>

#include "explain/explain.hpp"
#include "grade/judging.hpp"
#include "stress/described.hpp"

namespace judge {
namespace {

constexpr Bytes LARGEST_TEST = 64 * MB, LARGEST_SAMPLE = 16 * KB;
constexpr size_t MOST_SAMPLES = 20;

// Tests that an earlier hunt saved came from its guesses, so they are no samples.
std::vector<Variant> inferred_for(const Target& target, const Context& context) {
    Words samples;
    for (const Test& test : target.problem.stored_tests()) {
        const File input = open_input(test.input, target.settings.running);
        const bool is_ours = contains(test.name, "stress-") || contains(test.name, "slowest");
        if (!is_ours && input.size() <= LARGEST_SAMPLE && samples.size() < MOST_SAMPLES)
            samples.push_back(input.text());
    }
    if (samples.empty()) require_generator(target);
    std::vector<Variant> variants = infer_from_samples(samples, context.stop);
    if (variants.empty())
        fail("no generator, and the samples show no format; describe it, as in --input 'n; a[n] | n<=2e5'");
    context.warning(fmt::format("the input was inferred from {}; to correct it, pass\n--input {}",
                                counted(samples.size(), "sample"), shell_line({variants[0].description.text})));
    return variants;
}

}  // namespace

StressSetup prepare_stress(const TimedTarget& target, const Words& generator_arguments, uint64_t first_seed,
                           std::optional<int64_t> most_size, const Context& context) {
    const Settings& settings = target.settings;
    const bool has_generator = !settings.makers.generator.empty();
    std::vector<Variant> variants;
    if (const std::optional<Description> given = description_in(settings)) variants = {{.description = *given}};
    const bool is_inferred = !has_generator && variants.empty();
    if (is_inferred) variants = inferred_for(target, context);

    auto solution = std::async(std::launch::async, [&] { return compile_solution(target.source, settings, context); });
    return {.maker = make_test_maker(settings, context, LARGEST_TEST),
            .arguments = SeedArguments(settings, generator_arguments, most_size.value_or(100)),
            .grading = prepare_grading(settings, context),
            .solution = solution.get(),
            .described = has_generator ? nullptr
                                       : std::make_shared<DescribedInputs>(variants, is_inferred, first_seed,
                                                                           most_size.value_or(INT64_MAX))};
}

}  // namespace judge
