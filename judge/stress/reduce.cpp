#include "stress/reduce.hpp"

#include <unordered_set>

#include "input/shrink.hpp"

namespace judge {
namespace {

// Further seeds to look through. Scripts are slow to start, so they get only enough to learn the format from.
constexpr uint64_t SAMPLES = 30, SEEDS_IF_COMPILED = 1000;
constexpr Bytes ALL_SAMPLES = 256 * KB;
constexpr uint64_t SEED_STRIDE = 7;  // So that even a few samples span the whole cycle of {size}.

// A candidate that breaks a hidden rule may send a program into a loop. Tight limits keep that cheap.
StressSetup impatient(StressSetup setup, const Counterexample& failure, const std::stop_token& stop) {
    if (failure.result.verdict == Verdict::TLE) return setup;
    const auto before = Clock::now();
    Tester(setup, stop, Start::plain).test(failure.seed, failure.input);
    const milliseconds patience = 200ms + 5 * std::chrono::duration_cast<milliseconds>(Clock::now() - before);
    setup.maker.limits.cpu = 1s + patience;
    setup.maker.limits.wall = 2 * setup.maker.limits.cpu;
    setup.rules.running.time_limit = std::min(setup.rules.running.time_limit, patience);
    return setup;
}

// Keeps the best so far in a Reduction, so that being stopped at any point loses nothing.
class Reducer {
public:
    Reducer(const StressSetup& setup, Reduction& best, const std::stop_token& stop, const Context& context)
        : setup_(setup), best_(best), stop_(stop), context_(context), tester_(setup, stop, Start::forking) {}

    void run(milliseconds time_for_seeds) {
        const Words samples = try_further_seeds(time_for_seeds);
        const StillFails fails = [&](const std::string& input) { return still_fails(best_.smallest.seed, input); };

        const std::optional<Drawn> drawn = draw(nullptr);
        const bool replayable = drawn && !drawn->choices.empty() && drawn->text == best_.smallest.input;
        if (replayable)
            shrink_choices(
                *drawn, [&](const auto& choices) { return draw(&choices); }, fails);

        const bool guarded = setup_.maker.validator.has_value();
        if (replayable && !guarded) return;  // Editing the text could only lose the guarantee.
        best_.validated = guarded;
        shrink_counts(std::string(best_.smallest.input), samples, guarded, fails, stop_);
    }

private:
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

    std::optional<std::string> generated(uint64_t seed, const Words& environment = {}) try {
        return tester_.generate(seed, environment);
    } catch (const Error&) {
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

    // Without `choices`, the generator draws them from its seed.
    std::optional<Drawn> draw(const std::vector<uint64_t>* choices) {
        Words environment = {"KIT_CHOICES_OUT=" + choices_out_.path()};
        if (choices != nullptr) {
            std::string lines;
            for (const uint64_t choice : *choices) lines += std::to_string(choice) + '\n';
            choices_in_.clear();
            choices_in_.write(lines);
            environment.push_back("KIT_CHOICES_IN=" + choices_in_.path());
        }
        std::optional<std::string> text = generated(best_.smallest.seed, environment);
        if (!text) return std::nullopt;
        Drawn drawn{.text = std::move(*text)};
        const std::string recorded = choices_out_.text();
        for (const auto line : split(recorded, '\n')) drawn.choices.push_back(parse_number<uint64_t>(line).value_or(0));
        return drawn;
    }

    const StressSetup& setup_;
    Reduction& best_;
    std::stop_token stop_;
    const Context& context_;
    Tester tester_;
    std::unordered_set<size_t> rejected_;  // The hashes of inputs that did not fail.
    File choices_in_ = File::scratch(), choices_out_ = File::scratch();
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
            const StressSetup quick = impatient(setup, failure, deadline.token());
            Reducer(quick, found, deadline.token(), context).run(budget / 3);
        });
        found.finished &= context.finishes([&] { smallest = first_confirmed(setup, found, failure, context.stop); });
    } catch (const Error& error) {  // The failure in hand is worth more than this one.
        context.warning(fmt::format("while shrinking: {}", error.what()));
    }
    found.validated |= smallest.input == failure.input || smallest.input == found.smallest_generated.input;
    found.smallest = std::move(smallest);
    return found;
}

}  // namespace judge
