// Spreads numbered tasks over threads.
#pragma once

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace judge {

inline int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Keeps this thread, and the programs that it starts, on one core while it lives. Handing work between processes then
// wakes no other core, which costs more than a small run does.
class Pinned {
public:
    // The `nth` usable core, counting round.
    explicit Pinned(int nth) {
        if (sched_getaffinity(0, sizeof before_, &before_) != 0) return;
        for (int left = nth % CPU_COUNT(&before_); left >= 0;) {
            ++core_;
            if (CPU_ISSET(core_, &before_)) --left;
        }
        cpu_set_t one{};
        CPU_SET(core_, &one);
        sched_setaffinity(0, sizeof one, &one);
    }
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;
    ~Pinned() { sched_setaffinity(0, sizeof before_, &before_); }

    int core() const { return core_; }

private:
    cpu_set_t before_{};
    int core_ = -1;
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
