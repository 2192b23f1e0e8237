#include "stress/hunt.hpp"

#include "process/parallel.hpp"
#include "stress/distinct.hpp"
#include "stress/stored.hpp"
#include "stress/trial.hpp"

namespace judge {
namespace {

// With no input checked yet, so many that are passed over end the hunt.
constexpr uint64_t ILLEGAL_TO_GIVE_UP = 2000, UNANSWERED_TO_GIVE_UP = 60;
// So many seeds in a row without a new input show that there are no more, once time(0) has had time to change.
constexpr uint64_t DRY_SEEDS = 1000, DRY_SEEDS_FOR_ONE_INPUT = 50;
constexpr milliseconds TWO_CLOCK_TICKS = 2200ms;
// The search for a failure nearer to the samples, after each that is found.
constexpr uint64_t SEEDS_FOR_NEARER = 1500;
constexpr milliseconds TIME_FOR_NEARER = 2s;

// Counts trials in the order of their seeds, up to the first failure, so that its figures do not depend on timing.
struct Progress {
    uint64_t runs = 0, checked = 0, silent = 0, dry = 0, illegal = 0, unanswered = 0, dismissed = 0;
    std::string cause, dismissal;  // The first of each.
    DistinctCounter distinct;
    std::map<uint64_t, Trial> waiting;  // By their numbers.

    void add(uint64_t number, Trial next) {
        waiting[number] = std::move(next);
        while (waiting.contains(runs) && !waiting[runs].has_failed) count(waiting.extract(runs).mapped());
    }

    void count(const Trial& done) {
        ++runs;
        dry = done.hash ? 0 : dry + 1;
        checked += done.hash ? 1 : 0;
        silent += done.was_silent ? 1 : 0;
        illegal += done.illegal;
        unanswered += done.unanswered;
        dismissed += done.dismissal.empty() ? 0 : 1;
        if (dismissal.empty()) dismissal = done.dismissal;
        if (cause.empty()) cause = done.cause;
        if (done.hash) distinct.add(*done.hash);
    }

    // Counts the lowest failure, and gives its number too. Those after it wait, in case it is not confirmed.
    std::optional<std::pair<uint64_t, Trial>> take_failure() {
        while (!waiting.empty()) {
            auto next = waiting.extract(waiting.begin());
            count(next.mapped());
            if (next.mapped().has_failed) return std::pair(next.key(), std::move(next.mapped()));
        }
        return std::nullopt;
    }
};

class Hunter {
public:
    Hunter(const StressSetup& setup, const SeedRange& seeds, Context& context)
        : setup_(setup), seeds_(seeds), context_(context) {}

    Hunt run() {
        try_tests(setup_.stored, seeds_.time_includes_stored);
        if (hunt_.failure) return hunt_;
        if (!setup_.source && !hunt_.interrupted) {
            fail("no generator, and the samples show no format; describe it, as in --input 'n; a[n] | n<=2e5'");
        }
        if (!seeds_.time_includes_stored) started_ = Clock::now();
        const auto start_of_seeds = Clock::now();
        step([&] { setup_.source->check_before(setup_, context_); });
        find_failure();
        while (hunt_.failure && !hunt_.interrupted && setup_.source->keep_nearer_than(hunt_.failure->input) &&
               find_nearer_failure()) {
        }
        hunt_.time = std::chrono::duration_cast<milliseconds>(Clock::now() - start_of_seeds);
        if (!hunt_.failure) {
            take_figures();
            require_something_checked();
        }
        step([&] {
            setup_.source->check_after(setup_, hunt_.runs, hunt_.distinct_inputs, hunt_.failure.has_value(), context_);
        });
        if (!hunt_.failure) try_tests(setup_.saved, false);
        if (!hunt_.failure) note_what_was_passed_over();
        return hunt_;
    }

private:
    milliseconds elapsed() const { return std::chrono::duration_cast<milliseconds>(Clock::now() - started_); }

    void step(const std::function<void()>& work) { hunt_.interrupted = hunt_.interrupted || !context_.finishes(work); }

    void try_tests(const std::vector<Test>& tests, bool is_timed) {
        step([&] {
            const auto deadline = is_timed && seeds_.time ? std::optional(started_ + *seeds_.time) : std::nullopt;
            auto [tried, failure] = try_stored(setup_, tests, seeds_.first, deadline, context_);
            hunt_.stored_tests += tried;
            hunt_.failure = std::move(failure);
            if (hunt_.failure && hunt_.runs == 0) hunt_.runs = hunt_.distinct_inputs = tried;
        });
    }

    void take_figures() {
        hunt_.runs = progress_.runs;
        hunt_.distinct_inputs = std::min(progress_.checked, progress_.distinct.count());
        hunt_.distinct_is_exact = progress_.distinct.is_exact();
    }

    // Returns whether it found one.
    bool find_failure() {
        for (bool is_over = false;;) {
            const auto failed = progress_.take_failure();
            if (!failed && (is_over || hunt_.interrupted)) return false;
            if (!failed) {
                step([&] { is_over = try_seeds(); });
                continue;
            }
            const std::optional<Candidate>& candidate = failed->second.failing;
            std::optional<Counterexample> failure = confirmed(seeds_.first + failed->first, candidate);
            if (!failure) continue;
            hunt_.failure = std::move(failure);
            hunt_.is_replayable = !candidate || candidate->is_replayable;
            take_figures();
            return true;
        }
    }

    bool find_nearer_failure() {
        progress_.runs += std::exchange(progress_.waiting, {}).size();
        seeds_.count = std::min(seeds_.count, progress_.runs + SEEDS_FOR_NEARER);
        seeds_.time = elapsed() + TIME_FOR_NEARER;
        return find_failure();
    }

    bool should_end() const {
        const uint64_t inputs = progress_.distinct.count();
        const bool is_dry = inputs == 1 ? progress_.dry >= DRY_SEEDS_FOR_ONE_INPUT && setup_.maker.generator
                                        : seeds_.time && progress_.dry >= DRY_SEEDS + inputs;
        const bool is_starved = progress_.checked == 0 && (progress_.illegal > ILLEGAL_TO_GIVE_UP ||
                                                           progress_.unanswered > UNANSWERED_TO_GIVE_UP);
        return is_starved || (is_dry && elapsed() > TWO_CLOCK_TICKS) || (seeds_.time && elapsed() >= *seeds_.time);
    }

    // Seeds are handed out in order and each is finished, so no lower failure can be missed. Returns false if it was a
    // failure that ended them.
    bool try_seeds() {
        const uint64_t from = progress_.runs;
        const int jobs = setup_.grading.running.jobs;
        std::mutex mutex;
        Turns turns;
        bool has_failure = false, is_over = false;
        in_parallel(jobs, seeds_.count - from, [&](Tasks& tasks, int thread) {
            std::optional<Pinned> pinned;  // With cores to spare, the scheduler knows better which are free.
            if (jobs >= usable_cores()) pinned.emplace(thread);
            Tester tester(setup_, context_.stop, Start::forking, thread);
            for (uint64_t task = 0; tasks.take(task);) {
                Trial done = try_seed(tester, seeds_.first + from + task, seen_, turns, task);
                throw_if_stopped(done.has_failed ? std::stop_token() : context_.stop);
                const std::lock_guard lock(mutex);
                has_failure |= done.has_failed;
                progress_.add(from + task, std::move(done));
                is_over |= should_end();
                if (has_failure || is_over) tasks.end();
                context_.progress(fmt::format("{}, {} a second", counted(progress_.runs, "run"),
                                              progress_.checked * 1000 / (elapsed().count() + 1)));
            }
        });
        return is_over || !has_failure;
    }

    std::optional<Counterexample> confirmed(uint64_t seed, const std::optional<Candidate>& candidate) {
        std::optional<Counterexample> failure;
        const bool finished = context_.finishes([&] {
            const std::string input =
                candidate ? candidate->input : Tester(setup_, context_.stop, Start::plain).generate(seed);
            failure = confirm(setup_, seed, input, context_.stop);
        });
        // An unconfirmed failure is neither a failure nor a pass.
        if (!finished && !hunt_.failure) fail("stopped while confirming a failure; --seed {} goes on from there", seed);
        hunt_.interrupted |= !finished;
        if (finished && !failure && !std::exchange(has_warned_of_flaky_seed_, true)) {
            context_.warning(
                fmt::format("seed {} failed once but passes when run again alone; look for a time close to "
                            "the limit, an uninitialised value or randomness",
                            seed));
        }
        return failure;
    }

    void require_something_checked() const {
        if (progress_.checked == 0 && !progress_.cause.empty())
            fail("every input was passed over, so nothing was checked; {}", progress_.cause);
        if (progress_.checked == 0) fail("stopped before any run had finished, so nothing was checked");
        if (progress_.dismissed == progress_.checked)
            fail(
                "every guessed input looked illegal, as the {} did, so nothing was checked; pass --input or "
                "--validator",
                progress_.dismissal);
        if (progress_.silent == progress_.checked && setup_.maker.reference) {
            fail(
                "the solution and the reference printed nothing in {}, so nothing was compared; if they use files, "
                "pass --input-file and --output-file",
                counted(progress_.runs, "run"));
        }
    }

    void note_what_was_passed_over() {
        const auto note = [&](uint64_t count, const char* noun, const std::string& what) {
            if (count > 0) hunt_.passed_over.push_back(fmt::format("passed over {} {}", counted(count, noun), what));
        };
        note(setup_.undescribed, "stored test", "that the description does not allow");
        note(setup_.stored.size() + setup_.saved.size() - hunt_.stored_tests, "stored test", "for lack of time");
        if (progress_.illegal > progress_.checked)
            note(progress_.illegal, "input", "that the validator or the reference called illegal");
        if (setup_.source->backing_off().empty())
            note(progress_.unanswered, "input", "on which the reference or the checker crashed or took too long");
        note(progress_.dismissed, "guessed input",
             fmt::format("that looked illegal, though the solution fails: {}; --input or --validator would settle it",
                         progress_.dismissal));
    }

    const StressSetup& setup_;
    SeedRange seeds_;
    Context& context_;
    Clock::time_point started_ = Clock::now();
    Hunt hunt_;
    Progress progress_;
    SeenInputs seen_;
    bool has_warned_of_flaky_seed_ = false;
};

}  // namespace

Hunt hunt(const StressSetup& setup, const SeedRange& seeds, Context& context) {
    return Hunter(setup, seeds, context).run();
}

}  // namespace judge
