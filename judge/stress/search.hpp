// Tries seed after seed of one source, on all cores, until one fails.
#pragma once

#include "stress/hunt.hpp"
#include "stress/trial.hpp"

namespace judge {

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
