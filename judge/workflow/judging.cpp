#include "workflow/judging.hpp"

#include <shared_mutex>

#include "problem/decode.hpp"
#include "process/parallel.hpp"

namespace judge {
namespace {

// Lets in many runs together, or one alone. While one waits to be alone, no new run gets in.
class Gate {
public:
    std::shared_lock<std::shared_mutex> together() {
        const std::lock_guard turn(turnstile_);
        return std::shared_lock(room_);
    }

    std::unique_lock<std::shared_mutex> alone() {
        const std::lock_guard turn(turnstile_);
        return std::unique_lock(room_);
    }

private:
    std::mutex turnstile_;
    std::shared_mutex room_;
};

// How far one solution has come.
struct Lane {
    std::map<size_t, Graded> early;  // Results that wait for an earlier test.
    size_t reported = 0;
    std::atomic<bool> abandoned = false;
    std::atomic<bool> idles_alone = false;  // Seen once, this spares its other idle runs their repeat.
};

}  // namespace

Peak peak_of(const std::vector<TestResult>& results) {
    Peak peak;
    for (const auto& [test, graded] : results) {
        peak = {std::max(peak.time, graded.time), std::max(peak.memory_kb, graded.memory_kb)};
    }
    return peak;
}

Graded grade_test(Worker& worker, const Rules& rules, const Program& solution, const Test& test, bool crowded) {
    const File input = rules.options.raw_input ? File::open(test.input) : open_as_text(test.input);
    std::optional<File> answer;
    if (!test.answer.empty()) {
        answer = open_as_text(test.answer, rules.checker || rules.interactor ? LastNewline::add : LastNewline::leave);
    }
    try {
        return grade(worker, rules, solution, {input, answer ? &*answer : nullptr, crowded});
    } catch (const Error& error) {
        fail("test {}: {}", test.name, error.what());
    }
}

void judge_all(const Rules& rules, const std::vector<Program>& solutions, const std::vector<Test>& tests,
               const OnResult& on_result, const Events& events) {
    const uint64_t total = solutions.size() * tests.size();
    const bool crowded = rules.options.jobs > 1 && total > 1;
    std::vector<Lane> lanes(solutions.size());
    Gate gate;
    std::mutex reporting;

    const auto run = [&](Worker& worker, size_t solution, const Test& test) {
        Lane& lane = lanes[solution];
        auto company = gate.together();
        Graded graded = grade_test(worker, rules, solutions[solution], test, crowded);
        company.unlock();
        if (!crowded || graded.doubt == Doubt::none) return graded;
        const auto solitude = gate.alone();
        if (lane.abandoned || (graded.doubt == Doubt::idle && lane.idles_alone)) return graded;
        events.progress("running " + test.name + " again, alone");
        graded = grade_test(worker, rules, solutions[solution], test);
        if (graded.doubt == Doubt::idle) lane.idles_alone = true;
        return graded;
    };

    // Test by test rather than solution by solution, so that a failure is known before more is spent on its solution.
    in_parallel(rules.options.jobs, total, [&](Tasks& tasks) {
        Worker worker;
        for (uint64_t task = 0; tasks.take(task);) {
            const size_t solution = task % solutions.size(), test = task / solutions.size();
            Lane& lane = lanes[solution];
            if (lane.abandoned) continue;
            events.progress(fmt::format("running test {} of {}: {}", test + 1, tests.size(), tests[test].name));
            Graded graded = run(worker, solution, tests[test]);
            const std::lock_guard lock(reporting);
            lane.early.emplace(test, std::move(graded));
            for (; !lane.abandoned && lane.early.contains(lane.reported); ++lane.reported) {
                lane.abandoned =
                    !on_result(solution, {tests[lane.reported], std::move(lane.early.extract(lane.reported).mapped())});
            }
        }
    });
}

}  // namespace judge
