#include "stress/reduce.hpp"

#include "stress/described.hpp"
#include "stress/shrinker.hpp"

namespace judge {
namespace {

// Further seeds to look through. Scripts are slow to start, so they get only enough to learn the format from.
constexpr uint64_t SAMPLES = 30, SEEDS_IF_COMPILED = 1000;
constexpr Bytes ALL_SAMPLES = 256 * KB;
constexpr uint64_t SEED_STRIDE = 7;  // So that even a few samples span the whole cycle of {size}.

// A candidate that breaks a hidden rule may send a program into a loop. Tight limits keep that cheap.
StressSetup with_short_limits(StressSetup setup, const Counterexample& failure, const std::stop_token& stop) {
    if (failure.result.verdict == Verdict::TLE) return setup;
    const auto before = Clock::now();
    Tester(setup, stop, Start::plain).test(failure.seed, failure.input);
    const milliseconds time_allowed = 200ms + 5 * std::chrono::duration_cast<milliseconds>(Clock::now() - before);
    setup.maker.limits.cpu = 1s + time_allowed;
    setup.maker.limits.wall = 2 * setup.maker.limits.cpu;
    setup.grading.running.time_limit = std::min(setup.grading.running.time_limit, time_allowed);
    return setup;
}

// Keeps the best so far in a Reduction, so that being stopped at any point loses nothing.
class Reducer {
public:
    Reducer(const StressSetup& setup, Reduction& best, const std::stop_token& stop, const Context& context)
        : setup_(setup),
          best_(best),
          context_(context),
          tester_(setup, stop, Start::forking),
          seed_(best.smallest.seed),
          shrinker_(
              best.smallest.input, [this](const std::string& input) { return still_fails(input); }, stop) {}

    void run(milliseconds time_for_seeds) {
        if (setup_.described)
            return shrinker_.shrink_by(setup_.described->variant_for(seed_).description, time_for_seeds);

        const Words samples = try_further_seeds(time_for_seeds);
        const auto replay = [&](const Choices& choices) { return tester_.draw(seed_, &choices); };
        const std::optional<Drawn> drawn = tester_.draw(seed_, nullptr);
        const bool is_replayable = drawn && !drawn->choices.empty() && drawn->text == shrinker_.smallest();
        if (is_replayable)
            shrink_choices(*drawn, replay, [&](const std::string& input) { return shrinker_.consider(input); });
        if (setup_.maker.description) return shrinker_.shrink_by(*setup_.maker.description, time_for_seeds);

        const bool has_validator = !setup_.maker.validators.empty();
        if (is_replayable && !has_validator) return;  // The generator's own output is valid, and an edit may not be.
        best_.validated = has_validator;
        shrinker_.shrink_by_samples(samples, has_validator, is_replayable ? 0ms : time_for_seeds);
    }

private:
    // If it does, it becomes the best.
    bool still_fails(const std::string& input) try {
        std::optional<Counterexample> failure = tester_.test(seed_, input);
        if (!failure || failure->result.verdict != best_.smallest.result.verdict) return false;
        best_.smallest = std::move(*failure);
        context_.progress("shrinking: " + size_text({std::ssize(input)}));
        return true;
    } catch (const Error&) {
        return false;  // Invalid, or too much for the reference or the checker.
    }

    std::optional<std::string> generated(uint64_t seed) try { return tester_.generate(seed); } catch (const Error&) {
        return std::nullopt;
    }

    // Keeps the smallest failure among the next seeds, and returns some of their inputs.
    Words try_further_seeds(milliseconds time) {
        const auto enough = Clock::now() + time;
        const uint64_t first = best_.smallest.seed + 1;
        const Language* language = setup_.maker.generator->language;
        const uint64_t count = language != nullptr && language->run[0] == "{program}" ? SEEDS_IF_COMPILED : SAMPLES;
        Words samples;
        Bytes seen;
        for (uint64_t i = 0; i < count && Clock::now() < enough; ++i) {
            seed_ = first + i * SEED_STRIDE;
            const std::optional<std::string> input = generated(seed_);
            if (!input) continue;
            seen.count += std::ssize(*input);
            if (i < SAMPLES && seen <= ALL_SAMPLES) samples.push_back(*input);
            if (input->size() < best_.smallest.input.size() && shrinker_.consider(*input)) {
                best_.smallest_generated = best_.smallest;
            }
        }
        seed_ = best_.smallest.seed;
        return samples;
    }

    const StressSetup& setup_;
    Reduction& best_;

    const Context& context_;
    Tester tester_;
    uint64_t seed_;  // That of the input being tried.
    Shrinker shrinker_;
};

// The first of the candidates that fails in the same way under the real limits, or else the original failure.
Counterexample first_confirmed(const StressSetup& setup, const Reduction& found, const Counterexample& failure,
                               const std::stop_token& stop) {
    for (const Counterexample* candidate : {&found.smallest, &found.smallest_generated}) {
        if (candidate->input == failure.input) break;
        const std::optional<Counterexample> again = confirm(setup, candidate->seed, candidate->input, stop);
        if (again && again->result.verdict == failure.result.verdict) return *again;
    }
    return failure;
}

}  // namespace

Reduction reduce(const StressSetup& setup, const Counterexample& failure, milliseconds budget, Context& context) {
    context.step(fmt::format("{} at seed {}; shrinking", name_of(failure.result.verdict), failure.seed));
    Reduction found{.smallest = failure, .smallest_generated = failure};
    Counterexample smallest = failure;
    try {
        found.finished = context.finishes([&] {
            const StopAfter deadline(context.stop, [&](const std::stop_token& stop) { sleep_for(budget, stop); });
            const StressSetup quick = with_short_limits(setup, failure, deadline.token());
            Reducer(quick, found, deadline.token(), context).run(budget / 3);
        });
        found.finished &= context.finishes([&] { smallest = first_confirmed(setup, found, failure, context.stop); });
    } catch (const std::exception& error) {  // The counterexample that was found is still reported.
        context.warning(fmt::format("while shrinking: {}", error.what()));
    }
    found.validated |= smallest.input == failure.input || smallest.input == found.smallest_generated.input;
    if (setup.described) found.validated = !setup.described->is_inferred() || !setup.maker.validators.empty();
    found.smallest = std::move(smallest);
    return found;
}

}  // namespace judge
