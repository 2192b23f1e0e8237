#include "stress/reduce.hpp"

#include <unordered_set>

#include "stress/described.hpp"

namespace judge {
namespace {

// Further seeds to look through. Scripts are slow to start, so they get only enough to learn the format from.
constexpr uint64_t SAMPLES = 30, SEEDS_IF_COMPILED = 1000;
constexpr Bytes ALL_SAMPLES = 256 * KB;
constexpr uint64_t SEED_STRIDE = 7;  // So that even a few samples span the whole cycle of {size}.

constexpr uint64_t FRESH_DRAWS = 10'000, FRESH_RUNS = 1000;
constexpr const char* ANY_TEXT = "1..1e9*(word[1..1e9]) | word=[!-~]{1..1e9}";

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
        : setup_(setup), best_(best), stop_(stop), context_(context), tester_(setup, stop, Start::forking) {}

    void run(milliseconds time_for_seeds) {
        const StillFails fails = [&](const std::string& input) { return still_fails(best_.smallest.seed, input); };
        if (setup_.described) {
            return shrink_by(setup_.described->variant_for(best_.smallest.seed).description, time_for_seeds, fails);
        }
        Words samples = try_further_seeds(time_for_seeds);
        const auto replay = [&](const Choices& choices) { return tester_.draw(best_.smallest.seed, &choices); };
        const std::optional<Drawn> drawn = tester_.draw(best_.smallest.seed, nullptr);
        const bool replayable = drawn && !drawn->choices.empty() && drawn->text == best_.smallest.input;
        if (replayable) shrink_choices(*drawn, replay, fails);

        if (setup_.maker.description) return shrink_by(*setup_.maker.description, time_for_seeds, fails);
        const bool guarded = !setup_.maker.validators.empty();
        if (replayable && !guarded) return;  // Editing the text could only lose the guarantee.
        best_.validated = guarded;
        samples.push_back(best_.smallest.input);
        if (const auto learnt = learn_from_generated(samples, false, stop_))
            shrink_by(*learnt, replayable ? 0ms : time_for_seeds, fails);
        if (!guarded) return;
        // Under a validator it is safe to try what the generator never did, and at last to cut any line or token.
        samples.back() = best_.smallest.input;
        for (const auto& loose :
             {learn_from_generated(samples, true, stop_), std::optional(parse_description(ANY_TEXT))}) {
            if (loose) shrink_by_description(std::string(best_.smallest.input), *loose, fails, stop_);
        }
    }

private:
    static size_t words_in(const std::string& text) { return std::ranges::count_if(text, is_space); }

    // Edits can stall at an input that no small change improves, so fresh ones with fewer values are tried too.
    void shrink_by(const Description& description, milliseconds time_for_fresh, const StillFails& fails) {
        shrink_by_description(std::string(best_.smallest.input), description, fails, stop_);
        const auto enough = Clock::now() + time_for_fresh;
        const size_t tried_before = rejected_.size();
        for (uint64_t i = 0; i < FRESH_DRAWS && rejected_.size() < tried_before + FRESH_RUNS && Clock::now() < enough;
             ++i) {
            const std::string& smallest = best_.smallest.input;
            const auto size = static_cast<int64_t>(1 + i % std::clamp<size_t>(words_in(smallest), 1, 12));
            Random random(i);
            const std::string fresh =
                write_input(description, varied_style(description, {.size = size}, random), i, stop_).text;
            if (words_in(fresh) < words_in(smallest) && fails(fresh))
                shrink_by_description(fresh, description, fails, stop_);
        }
    }

    // If it does, it becomes the smallest.
    bool still_fails(uint64_t seed, const std::string& input) try {
        throw_if_stopped(stop_);
        const size_t hash = std::hash<std::string>()(input);
        if (input == best_.smallest.input) return true;
        if (!rejected_.insert(hash).second) return false;
        std::optional<Counterexample> failure = tester_.test(seed, input);
        if (!failure || failure->result.verdict != best_.smallest.result.verdict) return false;
        best_.smallest = std::move(*failure);
        rejected_.erase(hash);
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
            const uint64_t seed = first + i * SEED_STRIDE;
            const std::optional<std::string> input = generated(seed);
            if (!input) continue;
            seen.count += std::ssize(*input);
            if (i < SAMPLES && seen <= ALL_SAMPLES) samples.push_back(*input);
            if (input->size() < best_.smallest.input.size() && still_fails(seed, *input)) {
                best_.smallest_generated = best_.smallest;
            }
        }
        return samples;
    }

    const StressSetup& setup_;
    Reduction& best_;
    std::stop_token stop_;
    const Context& context_;
    Tester tester_;
    std::unordered_set<size_t> rejected_;  // The hashes of inputs that did not fail.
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
