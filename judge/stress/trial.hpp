// What becomes of one seed: its source gives inputs until one is new and legal, and that is put to the solution.
#pragma once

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

}  // namespace judge
