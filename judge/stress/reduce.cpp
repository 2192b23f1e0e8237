#include "stress/reduce.hpp"

#include "stress/shrinker.hpp"
#include "stress/source.hpp"

namespace judge {
namespace {

// A candidate that breaks a hidden rule may send a program into a loop. Tight limits keep that cheap. A time-out has to
// stay a clear one, or the smallest would pass every other time. Returns the time for the reference.
milliseconds set_limits_for_shrinking(StressSetup& setup, const Counterexample& failure, const std::stop_token& stop) {
    milliseconds& limit = setup.grading.running.time_limit;
    if (failure.result.verdict == Verdict::TLE) {
        limit += limit / 2;
        return setup.maker.limits.cpu;
    }
    const auto before = Clock::now();
    // A stored test may be far beyond the reference, which then answers only much smaller ones.
    const bool is_answered =
        failure_of([&] {
            Tester(setup, stop, Start::plain)
                .run(failure.seed, failure.input, failure.is_stored() ? std::optional(1s) : std::nullopt);
        }).empty();
    const milliseconds taken =
        std::chrono::duration_cast<milliseconds>(is_answered ? Clock::now() - before : failure.result.time);
    setup.maker.limits.cpu = 1200ms + 5 * taken;
    setup.maker.limits.wall = 2 * setup.maker.limits.cpu;
    const milliseconds usual = setup.source ? setup.source->time_for_reference(setup, {.input = failure.input}) : 1s;
    const milliseconds for_reference = std::min(usual, 1200ms) + 5 * taken;
    limit = std::min(limit, 200ms + 5 * taken);
    return for_reference;
}

bool fails_alike(Tester& tester, const std::string& input, const Counterexample& failure,
                 milliseconds for_reference) try {
    tester.require_valid(failure.seed, input);
    const std::optional<Counterexample> again = tester.test(failure.seed, input, for_reference);
    return again && again->result.verdict == failure.result.verdict &&
           (failure.is_stored() || !tester.setup.source->dismisses(tester, *again));
} catch (const Error&) {
    return false;  // Invalid, or too much for the reference or the checker.
}

// Keeps the best so far outside of the shrinker, so that being stopped at any point loses nothing.
struct Best {
    std::string smallest, generated;
};

void shrink_failure(StressSetup setup, const Counterexample& failure, milliseconds time_for_fresh, Best& best,
                    const std::stop_token& stop, const Context& context) {
    const milliseconds for_reference = set_limits_for_shrinking(setup, failure, stop);
    Tester tester(setup, stop, Start::forking);
    const auto still_fails = [&](const std::string& input) {
        const bool does = fails_alike(tester, input, failure, for_reference);
        if (does) context.progress("shrinking: " + size_text({std::ssize(input)}));
        return does;
    };
    Shrinker shrinker(failure.input, still_fails, stop);
    const std::shared_ptr<void> keeps_the_best(nullptr, [&](void*) {
        best = {shrinker.smallest(), shrinker.smallest_generated()};
    });
    setup.source ? setup.source->shrink(shrinker, tester, failure.seed, time_for_fresh)
                 : shrinker.shrink_by_samples(setup.examples, setup.is_validated, 0ms);
}

}  // namespace

Reduction unreduced(const StressSetup& setup, const Counterexample& failure) {
    const bool is_generated = setup.maker.generator && !failure.is_stored();
    return {.smallest = failure,
            .smallest_generated = is_generated ? std::optional(failure) : std::nullopt,
            .validated = is_generated || failure.is_stored() || setup.knows_what_is_legal()};
}

Reduction reduce(const StressSetup& setup, const Counterexample& failure, milliseconds budget, Context& context) {
    context.step(
        fmt::format("{} {}; shrinking", name_of(failure.result.verdict),
                    failure.is_stored() ? "on " + failure.result.test.name : fmt::format("at seed {}", failure.seed)));
    Reduction found = unreduced(setup, failure);
    Best best;
    // It has to fail in the same way under the real limits.
    const auto confirmed = [&](const std::string& input) -> std::optional<Counterexample> {
        const auto again =
            input.empty() || input == failure.input ? std::nullopt : confirm(setup, failure.seed, input, context.stop);
        return again && again->result.verdict == failure.result.verdict ? again : std::nullopt;
    };
    try {
        found.finished = context.finishes([&] {
            const StopAfter deadline(context.stop, [&](const std::stop_token& stop) { sleep_for(budget, stop); });
            shrink_failure(setup, failure, budget / 3, best, deadline.token(), context);
        });
        found.finished &= context.finishes([&] {
            if (const auto generated = confirmed(best.generated))
                found.smallest_generated = found.smallest = *generated;
            const auto edited = best.smallest != best.generated ? confirmed(best.smallest) : std::nullopt;
            if (!edited) return;
            found.smallest = *edited;
            found.validated = setup.knows_what_is_legal();
        });
    } catch (const std::exception& error) {  // The counterexample that was found is still reported.
        context.warning(fmt::format("while shrinking: {}", error.what()));
    }
    return found;
}

}  // namespace judge
