#include "workflow/reduce.hpp"

#include <csignal>
#include <unordered_set>

#include "process/cancel.hpp"
#include "shrink/shrink.hpp"
#include "workflow/hunt.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

// Further seeds to look through. Scripts are slow to start, so they get only enough to learn the format from.
constexpr uint64_t SAMPLES = 30, SEEDS_IF_COMPILED = 1000;
constexpr size_t MOST_SAMPLE_BYTES = 256 * KB;
constexpr uint64_t SEED_STRIDE = 7;  // So that even a few samples span the whole cycle of {size}.

struct OutOfTime {};

// A candidate that breaks a hidden rule may send a program into a loop. Tight limits keep that cheap.
Experiment impatient(Experiment experiment, const Specimen& failure) {
    const auto before = Clock::now();
    if (failure.graded.verdict == Verdict::TLE) return experiment;
    Lab(experiment, Pace::ordinary).examine(failure.seed, failure.input);
    const milliseconds patience = 200ms + 5 * std::chrono::duration_cast<milliseconds>(Clock::now() - before);
    experiment.authors.options.helper_time_limit = 1s + patience;
    experiment.rules.options.time_limit = std::min(experiment.rules.options.time_limit, patience);
    return experiment;
}

struct Reducer {
    const Experiment& experiment;
    const Events& events;
    Clock::time_point deadline;
    Reduction& result;
    Lab lab{experiment, Pace::forking};
    std::unordered_set<size_t> rejected;  // The hashes of inputs that did not fail.
    File choices_in = File::scratch(), choices_out = File::scratch();

    void check_time() const {
        throw_if_cancelled();
        if (Clock::now() >= deadline) throw OutOfTime();
    }

    // If it does, it becomes the smallest.
    bool still_fails(uint64_t seed, const std::string& input) {
        check_time();
        if (input == result.smallest.input) return true;
        if (!rejected.insert(std::hash<std::string>()(input)).second) return false;
        try {
            Specimen specimen = lab.examine(seed, input);
            if (specimen.graded.verdict != result.smallest.graded.verdict) return false;
            result.smallest = std::move(specimen);
        } catch (const Error&) {
            return false;  // Invalid, or too much for the reference or the checker.
        }
        rejected.erase(std::hash<std::string>()(input));
        events.progress("shrinking: " + size_text(std::ssize(input)));
        return true;
    }

    std::optional<std::string> generated(uint64_t seed, const Words& environment = {}) try {
        check_time();
        return lab.generated(seed, environment);
    } catch (const Error&) {
        return std::nullopt;
    }

    // Keeps the smallest failure among the next seeds, and returns some of their inputs.
    Words try_further_seeds() {
        const auto enough = Clock::now() + (deadline - Clock::now()) / 3;
        const uint64_t first = result.smallest.seed + 1;
        const uint64_t count = experiment.authors.generator->command.resident ? SEEDS_IF_COMPILED : SAMPLES;
        Words samples;
        size_t sample_bytes = 0;
        for (uint64_t i = 0; i < count && Clock::now() < enough; ++i) {
            const uint64_t seed = first + i * SEED_STRIDE;
            const std::optional<std::string> input = generated(seed);
            if (!input) continue;
            if (i < SAMPLES && (sample_bytes += input->size()) <= MOST_SAMPLE_BYTES) samples.push_back(*input);
            if (input->size() < result.smallest.input.size() && still_fails(seed, *input)) {
                result.smallest_generated = result.smallest;
            }
        }
        return samples;
    }

    // Without `choices`, the generator draws them from its seed.
    std::optional<Drawn> draw(const std::vector<uint64_t>* choices) {
        Words environment = {"KIT_CHOICES_OUT=" + choices_out.path()};
        if (choices != nullptr) {
            std::string lines;
            for (const uint64_t choice : *choices) lines += std::to_string(choice) + '\n';
            choices_in.clear();
            choices_in.write(lines);
            environment.push_back("KIT_CHOICES_IN=" + choices_in.path());
        }
        std::optional<std::string> text = generated(result.smallest.seed, environment);
        if (!text) return std::nullopt;
        Drawn drawn{{}, std::move(*text)};
        const std::string recorded = choices_out.text();
        for (const auto line : split(recorded, '\n')) drawn.choices.push_back(parse_number<uint64_t>(line).value_or(0));
        return drawn;
    }

    void run() {
        const Words samples = try_further_seeds();
        const StillFails predicate = [&](const std::string& input) { return still_fails(result.smallest.seed, input); };
        const std::optional<Drawn> drawn = draw(nullptr);
        const bool replayable = drawn && !drawn->choices.empty() && drawn->text == result.smallest.input;
        if (replayable)
            shrink_choices(
                *drawn, [&](const auto& choices) { return draw(&choices); }, predicate);
        const bool guarded = experiment.authors.validator.has_value();
        if (replayable && !guarded) return;  // Editing the text could only lose the guarantee.
        result.validated = guarded;
        shrink_counts(std::string(result.smallest.input), samples, guarded, predicate);
    }
};

}  // namespace

Reduction reduce(const Experiment& experiment, const Specimen& failure, milliseconds budget, const Events& events) {
    Reduction result{failure, failure};
    // Runs `work`, which Ctrl-C or the end of the budget may cut short.
    const auto as_far_as_allowed = [&](const auto& work) {
        try {
            work();
        } catch (const OutOfTime&) {
            result.cut_short = true;
        } catch (const Cancelled&) {
            if (!resume(SIGINT)) throw;
            result.cut_short = true;
        } catch (const Error& error) {  // The failure in hand is worth more than this one.
            events.warning(fmt::format("while shrinking: {}", error.what()));
        }
    };
    as_far_as_allowed([&] {
        events.step(fmt::format("{} at seed {}; shrinking", name_of(failure.graded.verdict), failure.seed));
        const auto deadline = Clock::now() + budget;
        const Experiment quick = impatient(experiment, failure);
        Reducer{quick, events, deadline, result}.run();
    });

    const std::array candidates = {result.smallest, result.smallest_generated};
    result.smallest = failure;
    as_far_as_allowed([&] {
        for (const Specimen& candidate : candidates) {
            if (candidate.input == failure.input) return;
            const std::optional<Specimen> confirmed = confirm(experiment, candidate.seed, candidate.input);
            if (!confirmed || confirmed->graded.verdict != failure.graded.verdict) continue;
            result.smallest = *confirmed;
            return;
        }
    });
    result.validated |= result.smallest.input == failure.input || result.smallest.input == candidates[1].input;
    return result;
}

}  // namespace judge
