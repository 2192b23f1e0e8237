// Tries seed after seed of one source, on all cores, until one fails.
#pragma once

#include "stress/hunt.hpp"
#include "stress/source.hpp"

namespace judge {

// The hashes of the inputs that any thread has run. Once it is full, it learns no more.
class SeenInputs {
public:
    static constexpr size_t REMEMBERED = 100'000;

    bool has(uint64_t hash) const {
        const std::lock_guard lock(mutex_);
        return hashes_.contains(hash);
    }

    // Returns false if it was there.
    bool add(uint64_t hash) {
        const std::lock_guard lock(mutex_);
        return hashes_.size() < REMEMBERED ? hashes_.insert(hash).second : !hashes_.contains(hash);
    }

private:
    mutable std::mutex mutex_;
    std::set<uint64_t> hashes_;
};

// Lets tasks 0, 1, 2 and so on do one step each in that order. A task may also pass without waiting.
class Turns {
public:
    void wait_for(uint64_t task) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return next_ >= task; });
    }

    void pass(uint64_t task) {
        const std::lock_guard lock(mutex_);
        if (task >= next_) passed_.insert(task);
        while (passed_.erase(next_) > 0) ++next_;
        changed_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::set<uint64_t> passed_;
    uint64_t next_ = 0;
};

struct Trial {
    bool was_checked = false, was_silent = false;
    bool is_replayable = false;
    std::optional<Counterexample> failure;
    std::string undecided;  // Why an input that may be legal got no verdict. A hunt with such a one does not pass.
    bool puts_page_in_doubt = false;  // A helper failed on an input that the page seemed to allow.
    std::exception_ptr error;         // Of a helper, which ends the hunt.

    uint64_t illegal = 0, unanswered = 0;  // Inputs that were passed over.
    std::string cause;                     // For the last of them.

    bool stops_seeds() const { return failure || error; }
};

// What the seeds that run together share.
struct Round {
    SeenInputs& seen;
    Legality to_beat;           // A failure is kept only if its input is surer than this.
    Clock::time_point halfway;  // A helper that starts later is not to blame if the deadline ends it.
    Turns turns;                // Seeds claim their inputs in order, so the lowest gets an input that several draw.
};

Trial try_seed(Tester& tester, uint64_t seed, Round& round, uint64_t turn);

// Counts trials in the order of their seeds, up to the first failure, so that its figures do not depend on timing.
struct Tally {
    uint64_t runs = 0, checked = 0, silent = 0, without_new_input = 0, illegal = 0, unanswered = 0, overloaded = 0;
    std::string cause, helper_fault, undecided;  // The first of each.
    bool is_page_in_doubt = false;
    std::map<uint64_t, Trial> waiting;  // By their numbers.

    void add(uint64_t number, Trial next) {
        waiting[number] = std::move(next);
        while (waiting.contains(runs) && !waiting[runs].stops_seeds()) count(waiting.extract(runs).mapped());
    }

    void count(const Trial& done) {
        ++runs;
        without_new_input = done.was_checked ? 0 : without_new_input + 1;
        checked += done.was_checked ? 1 : 0;
        silent += done.was_silent ? 1 : 0;
        illegal += done.illegal;
        unanswered += done.unanswered;
        if (cause.empty()) cause = done.cause;
        if (helper_fault.empty() && done.unanswered > 0) helper_fault = done.cause;
        if (undecided.empty()) undecided = done.undecided;
        is_page_in_doubt |= done.puts_page_in_doubt;
    }

    // Counts up to the lowest failure. Those after it wait, in case the hunt goes on.
    std::optional<Trial> take_failure() {
        while (!waiting.empty()) {
            Trial next = std::move(waiting.extract(waiting.begin()).mapped());
            count(next);
            if (next.stops_seeds()) return next;
        }
        return std::nullopt;
    }
};

class SeedSearch {
public:
    SeedSearch(StressSetup& setup, const SeedRange& seeds, Context& context)
        : setup_(setup), seeds_(seeds), context_(context) {}

    // Returns at about `pause`. But once it has a suspect, it goes on for a failure whose input is more surely legal.
    void run_until(Clock::time_point pause, int jobs);

    // Of the failure that is kept so far.
    Legality best() const { return found.failure ? found.failure->legality : Legality{.kind = Legality::illegal}; }

    Deadline deadline;
    bool is_over = false;
    Tally tally;
    Hunt found;

private:
    void take_figures();
    void keep_if_better(const Trial& failed);
    bool should_end() const;
    void try_seeds(Clock::time_point pause, int jobs);
    std::optional<Counterexample> confirmed(const Counterexample& seen);

    StressSetup& setup_;
    SeedRange seeds_;
    Context& context_;
    Clock::time_point start_;        // Of the first seed.
    Clock::time_point enough_time_;  // Once there is a good suspect, these two together end the search too.
    uint64_t enough_runs_ = UINT64_MAX;
    SeenInputs seen_;
};

// ---- sidelines.cpp: the searches that take turns with the plain seeds, on large inputs and with cross-checks ----

// Goes on with the `plain` search too, which gets what is found. If that is a sideline's failure, the setup becomes
// its.
void take_turns(SeedSearch& plain, StressSetup& setup, const SeedRange& seeds, Context& context);

}  // namespace judge
