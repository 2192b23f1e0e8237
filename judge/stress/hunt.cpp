#include "stress/hunt.hpp"

#include "process/parallel.hpp"
#include "stress/described.hpp"
#include "stress/distinct.hpp"

namespace judge {
namespace {

constexpr uint64_t RUNS_TO_CHECK_REPEATING = 8, SEEDS_TO_CHECK_VARIETY = 20, RUNS_TO_GIVE_UP = 50, MANY_INPUTS = 1000;
constexpr milliseconds CLOCK_TICK = 1100ms;  // After this, time(0) has changed.

// What became of one seed.
struct Try {
    uint64_t input_hash = 0;
    bool silent = false;
    bool suspect = false;              // Something failed: the solution, or one of the other programs.
    std::optional<std::string> input;  // Of a suspect, unless it was the generator that failed.
};

// Counts tries in the order of their seeds, up to the first suspect, so that its figures do not depend on timing.
struct Tally {
    uint64_t runs = 0, silent = 0;
    DistinctCounter distinct;
    std::map<uint64_t, Try> waiting;  // By their numbers.

    void add(uint64_t number, Try next) {
        waiting[number] = std::move(next);
        while (waiting.contains(runs) && !waiting[runs].suspect) count(waiting.extract(runs).mapped());
    }

    void count(const Try& done) {
        ++runs;
        silent += done.silent ? 1 : 0;
        distinct.add(done.input_hash);
    }

    // Counts the lowest suspect, and gives its number too. What came after it is forgotten.
    std::optional<std::pair<uint64_t, Try>> take_suspect() {
        for (auto& [number, done] : std::exchange(waiting, {})) {
            count(done);
            if (done.suspect) return std::pair(number, std::move(done));
        }
        return std::nullopt;
    }
};

class Hunter {
public:
    Hunter(const StressSetup& setup, const SeedRange& seeds, Context& context)
        : setup_(setup), seeds_(seeds), context_(context) {}

    Hunt run() {
        Hunt hunt;
        hunt.interrupted = !setup_.described && !context_.finishes([&] { try_generator(); });
        while (!hunt.interrupted && !hunt.failure) {
            hunt.interrupted = !context_.finishes([&] { try_seeds(); });
            const auto suspect = tally_.take_suspect();
            if (!suspect) break;
            hunt.failure = confirmed(seeds_.first + suspect->first, suspect->second.input);
        }
        hunt.time = elapsed();
        hunt.runs = tally_.runs;
        hunt.distinct_inputs = std::min(tally_.runs, tally_.distinct.count());
        hunt.distinct_is_exact = tally_.distinct.is_exact();
        if (!hunt.failure) require_something_checked();
        if (setup_.described) return hunt;
        if (!hunt.interrupted)
            hunt.interrupted = !context_.finishes([&] { audit_generator(hunt.failure.has_value()); });
        if (!hunt.failure && hunt.distinct_inputs < std::min(MANY_INPUTS, hunt.runs / 4)) {
            context_.warning(fmt::format("only {} in {} runs; make {} vary more with its seed",
                                         counted(hunt.distinct_inputs, "distinct input"), hunt.runs, generator_name()));
        }
        return hunt;
    }

private:
    milliseconds elapsed() const { return std::chrono::duration_cast<milliseconds>(Clock::now() - started_); }
    std::string generator_name() const { return shown(setup_.maker.generator->source); }

    // Copies of a paused generator would all get the same seed from an address, so such a one is started afresh.
    void try_generator() {
        Tester tester(setup_, context_.stop, Start::plain);
        first_input_ = tester.generate(seeds_.first);
        is_repeatable_ = tester.generate(seeds_.first) == first_input_;
        for (uint64_t i = 2; is_repeatable_ && i < RUNS_TO_CHECK_REPEATING && elapsed() < 40ms; ++i) {
            is_repeatable_ = tester.generate(seeds_.first) == first_input_;
        }
        if (!is_repeatable_) warn_of_unrepeatable();
    }

    void warn_of_unrepeatable() const {
        context_.warning(
            fmt::format("{} prints different inputs for the same seed, as if seeded by the clock, so seeds "
                        "cannot be replayed. Seed it from its first argument: mt19937 rng(atoll(argv[1])) "
                        "or random.seed(int(sys.argv[1]))",
                        generator_name()));
    }

    Try try_seed(Tester& generating, Tester& testing, uint64_t seed) const {
        Try done;
        try {
            done.input = setup_.described ? "" : generating.generate(seed);
            done.suspect = (setup_.described ? setup_.described->test(testing, seed, *done.input)
                                             : testing.test(seed, *done.input))
                               .has_value();
            done.silent = testing.was_silent();
        } catch (const Error&) {
            if (setup_.described && done.input->empty()) throw;
            done.suspect = true;  // Confirming it raises the Error again, in the order of the seeds.
        }
        done.input_hash = std::hash<std::string>()(done.input.value_or(""));
        if (!done.suspect) done.input.reset();
        return done;
    }

    bool should_end() const {
        const bool is_stuck =
            tally_.distinct.count() == 1 && tally_.runs >= RUNS_TO_GIVE_UP && elapsed() > 2 * CLOCK_TICK;
        return is_stuck || (seeds_.time && elapsed() >= *seeds_.time);
    }

    // Until there is a suspect. Seeds are handed out in order and each is finished, so no lower one can be missed.
    void try_seeds() {
        const uint64_t from = tally_.runs;
        const int jobs = setup_.grading.running.jobs;
        std::mutex mutex;
        StressSetup quick = setup_;  // A description can back off, so it need not wait long for the reference.
        if (setup_.described)
            quick.maker.limits.cpu =
                quick.maker.reference && quick.maker.reference->extra_memory().count > 0 ? 1500ms : 400ms;
        in_parallel(jobs, seeds_.count - from, [&](Tasks& tasks, int thread) {
            std::optional<Pinned> pinned;  // With cores to spare, the scheduler knows better which are free.
            if (jobs >= usable_cores()) pinned.emplace(thread);
            Tester forking(quick, context_.stop, Start::forking, thread), plain(setup_, context_.stop, Start::plain);
            for (uint64_t task = 0; tasks.take(task);) {
                Try done = try_seed(is_repeatable_ ? forking : plain, forking, seeds_.first + from + task);
                const std::lock_guard lock(mutex);
                if (done.suspect || should_end()) tasks.end();
                tally_.add(from + task, std::move(done));
                context_.progress(fmt::format("{}, {} a second", counted(tally_.runs, "run"),
                                              tally_.runs * 1000 / (elapsed().count() + 1)));
            }
        });
    }

    std::optional<Counterexample> confirmed(uint64_t seed, const std::optional<std::string>& input) {
        std::optional<Counterexample> failure;
        const bool finished = context_.finishes([&] {
            const std::string text = input ? *input : Tester(setup_, context_.stop, Start::plain).generate(seed);
            failure = confirm(setup_, seed, text, context_.stop);
        });
        // An unconfirmed failure is neither a failure nor a pass.
        if (!finished) fail("stopped while confirming a failure; --seed {} goes on from there", seed);
        if (!failure && !std::exchange(has_warned_of_flaky_seed_, true)) {
            context_.warning(
                fmt::format("seed {} failed once but passes when run again alone; look for a time close to "
                            "the limit, an uninitialised value or randomness",
                            seed));
        }
        return failure;
    }

    void require_something_checked() const {
        if (tally_.runs == 0) fail("stopped before any run had finished, so nothing was checked");
        if (tally_.silent == tally_.runs && setup_.maker.reference) {
            fail(
                "the solution and the reference printed nothing in {}, so nothing was compared; if they use files, "
                "pass --input-file and --output-file",
                counted(tally_.runs, "run"));
        }
    }

    // A generator seeded by time(0) looks like one without any seed, until the next second.
    void audit_generator(bool found_failure) {
        if (!is_repeatable_) return;
        Tester tester(setup_, context_.stop, Start::plain);
        bool varies = tally_.distinct.count() > 1;
        for (uint64_t run = 1; !varies && run < SEEDS_TO_CHECK_VARIETY; ++run) {
            varies = tester.generate(seeds_.first + run) != first_input_;
        }
        if (!varies) sleep_for(CLOCK_TICK - elapsed(), context_.stop);
        if (tester.generate(seeds_.first) != first_input_) return warn_of_unrepeatable();
        if (varies) return;
        const std::string complaint = fmt::format(
            "the generator {} ignores its seed: every seed gives the same input. Seed it from its first argument",
            generator_name());
        if (!found_failure) throw Error(complaint);
        context_.warning(complaint);
    }

    const StressSetup& setup_;
    const SeedRange& seeds_;
    Context& context_;
    Clock::time_point started_ = Clock::now();
    Tally tally_;
    std::string first_input_;
    bool is_repeatable_ = true, has_warned_of_flaky_seed_ = false;
};

}  // namespace

Hunt hunt(const StressSetup& setup, const SeedRange& seeds, Context& context) {
    return Hunter(setup, seeds, context).run();
}

}  // namespace judge
