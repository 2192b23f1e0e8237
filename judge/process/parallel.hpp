// Spreads numbered tasks over threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "process/backend.hpp"

namespace judge {

inline int usable_cores() { return static_cast<int>(own_cores().size()); }

// Keeps this thread, and the programs that it starts, on one core while it lives. Handing work between processes then
// wakes no other core, which costs more than a small run does.
class Pinned {
public:
    // The `nth` usable core, counting round.
    explicit Pinned(int nth) : core_(before_[nth % before_.size()]) { keep_to_cores({core_}); }
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;
    ~Pinned() { keep_to_cores(before_); }

    int core() const { return core_; }

private:
    std::vector<int> before_ = own_cores();
    int core_;
};

// Hands out 0, 1, 2 and so on, each once, to any thread.
class Tasks {
public:
    explicit Tasks(uint64_t count) : end_(count) {}

    bool take(uint64_t& index) { return (index = next_++) < end_; }
    void end() { end_ = 0; }

private:
    std::atomic<uint64_t> next_ = 0, end_;
};

// Calls `work(tasks, thread)` on up to `jobs` threads. After an exception no task is handed out, and once the running
// ones are done it is thrown again.
template <class Work>
void in_parallel(int jobs, uint64_t count, Work work) {
    Tasks tasks(count);
    std::exception_ptr failure;
    std::once_flag first;
    const auto guarded = [&](int thread) {
        try {
            work(tasks, thread);
        } catch (...) {
            tasks.end();
            std::call_once(first, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> threads;
        for (int i = 1; i < jobs && static_cast<uint64_t>(i) < count; ++i) threads.emplace_back(guarded, i);
        if (count > 0) guarded(0);
    }
    if (failure) std::rethrow_exception(failure);
}

// The same for tasks that share nothing: calls `work(index)`.
template <class Work>
void for_each_in_parallel(int jobs, uint64_t count, Work work) {
    in_parallel(jobs, count, [&](Tasks& tasks, int) {
        for (uint64_t i = 0; tasks.take(i);) work(i);
    });
}

}  // namespace judge
