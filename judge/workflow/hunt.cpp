#include "workflow/hunt.hpp"

#include <csignal>

#include "process/cancel.hpp"
#include "process/parallel.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

constexpr int CONFIRMING_RUNS = 3;
constexpr uint64_t SEEDS_TO_PROVE_DEAF = 20, RUNS_TO_GIVE_UP = 50;
constexpr milliseconds CLOCK_TICK = 1100ms;  // After this, time(0) has changed.

// A seed on which something failed: the solution, or one of the other programs.
struct Suspect {
    uint64_t run;
    std::optional<std::string> input;  // Nothing if it was the generator.
};

struct Hunter {
    const Experiment& experiment;
    const Range& range;
    const Events& events;
    Clock::time_point started = Clock::now();
    std::string first_input;
    std::optional<uint64_t> unconfirmed;  // The seed that is being run again.
    std::atomic<uint64_t> runs = 0;
    std::atomic<bool> varied = false;  // Some seed gave another input than the first.

    milliseconds elapsed() const { return std::chrono::duration_cast<milliseconds>(Clock::now() - started); }

    bool should_stop() const {
        return (range.time && runs > 0 && elapsed() >= *range.time) ||
               (!varied && runs >= RUNS_TO_GIVE_UP && elapsed() > 2 * CLOCK_TICK);
    }

    std::optional<Suspect> try_run(Lab& lab, uint64_t run) {
        Suspect suspect{run, {}};
        try {
            suspect.input = lab.generated(range.first_seed + run);
            if (*suspect.input != first_input) varied = true;
            if (!is_failure(lab.examine(range.first_seed + run, *suspect.input).graded.verdict)) return std::nullopt;
        } catch (const Error&) {
            // Confirming it raises the Error again, in the order of the seeds.
        }
        return suspect;
    }

    // Runs are handed out in order and each is finished, so no lower suspect can be missed.
    std::optional<Suspect> first_suspect() {
        const uint64_t from = runs;
        std::optional<Suspect> first;
        std::mutex mutex;
        const int jobs = experiment.rules.options.jobs;
        std::atomic<int> next_core = 0;
        in_parallel(jobs, range.runs - from, [&](Tasks& tasks) {
            std::optional<Pinned> pinned;  // With cores to spare, the scheduler knows better which are free.
            if (jobs >= usable_cores()) pinned.emplace(next_core++);
            Lab lab(experiment, Pace::forking);
            for (uint64_t task = 0; !should_stop() && tasks.take(task);) {
                if (std::optional<Suspect> suspect = try_run(lab, from + task)) {
                    tasks.end();
                    const std::lock_guard lock(mutex);
                    if (!first || suspect->run < first->run) first = std::move(suspect);
                }
                const uint64_t done = ++runs;
                events.progress(
                    fmt::format("{}, {} a second", counted(done, "run"), done * 1000 / (elapsed().count() + 1)));
            }
        });
        if (first) runs = first->run + 1;
        return first;
    }

    std::optional<Specimen> first_failure(Lab& lab) {
        bool warned = false;
        while (const std::optional<Suspect> suspect = first_suspect()) {
            const uint64_t seed = range.first_seed + suspect->run;
            unconfirmed = seed;
            if (auto failure = confirm(experiment, seed, suspect->input ? *suspect->input : lab.generated(seed)))
                return failure;
            unconfirmed.reset();
            if (std::exchange(warned, true)) continue;
            events.warning(
                fmt::format("seed {} failed once but passes when run again alone; look for a time close to "
                            "the limit, an uninitialised value or randomness",
                            seed));
        }
        return std::nullopt;
    }

    bool warn_if_unrepeatable(Lab& lab) const {
        if (lab.generated(range.first_seed) == first_input) return false;
        events.warning(
            fmt::format("{} prints different inputs for the same seed, as if seeded by the clock, so seeds "
                        "cannot be replayed. Seed it from its first argument: mt19937 rng(atoll(argv[1])) "
                        "or random.seed(int(sys.argv[1]))",
                        shown(experiment.authors.generator->source)));
        return true;
    }

    // A generator seeded by time(0) looks like one without any seed, until the next second.
    void audit_generator(Lab& lab, bool found_failure) {
        for (uint64_t run = 1; !varied && run < SEEDS_TO_PROVE_DEAF; ++run) {
            varied = lab.generated(range.first_seed + run) != first_input;
        }
        if (!varied) sleep_for(CLOCK_TICK - elapsed());
        if (warn_if_unrepeatable(lab) || varied) return;
        const std::string complaint = fmt::format(
            "the generator {} ignores its seed: every seed gives the same input. "
            "Seed it from its first argument",
            shown(experiment.authors.generator->source));
        if (!found_failure) throw Error(complaint);
        events.warning(complaint);
    }
};

}  // namespace

std::optional<Specimen> confirm(const Experiment& experiment, uint64_t seed, const std::string& input) {
    Lab lab(experiment, Pace::ordinary);
    for (int run = 0; run < CONFIRMING_RUNS; ++run) {
        Specimen specimen = lab.examine(seed, input);
        if (is_failure(specimen.graded.verdict)) return specimen;
    }
    return std::nullopt;
}

Hunt hunt(const Experiment& experiment, const Range& range, const Events& events) {
    Hunter hunter{experiment, range, events};
    Hunt result;
    try {
        Lab lab(experiment, Pace::ordinary);
        hunter.first_input = lab.generated(range.first_seed);
        const bool unrepeatable = hunter.warn_if_unrepeatable(lab);
        result.failure = hunter.first_failure(lab);
        result.time = hunter.elapsed();
        if (!unrepeatable) hunter.audit_generator(lab, result.failure.has_value());
    } catch (const Cancelled&) {
        if (!resume(SIGINT)) throw;
        if (hunter.unconfirmed && !result.failure) {  // Too early to call it a failure, and wrong to call it a pass.
            fail("stopped while confirming a failure; --seed {} goes on from there", *hunter.unconfirmed);
        }
        result.time = hunter.elapsed();
    }
    result.runs = hunter.runs;
    return result;
}

}  // namespace judge
