// Runs solutions on tests, on all cores, and hands on the results in order.
#pragma once

#include "grade/grade.hpp"
#include "problem/discover.hpp"

namespace judge {

struct TestResult {
    Test test;
    Graded graded;
};

// The longest time and the largest memory of any test.
struct Peak {
    microseconds time{};
    int64_t memory_kb = 0;
};
Peak peak_of(const std::vector<TestResult>& results);

// Hears of each solution's results in the order of the tests, one call at a time. Returns false to skip the rest of
// that solution's tests.
using OnResult = std::function<bool(size_t solution, TestResult result)>;

// A time-out that other runs may have caused is run again alone before anyone hears of it.
void judge_all(const Rules& rules, const std::vector<Program>& solutions, const std::vector<Test>& tests,
               const OnResult& on_result, const Events& events);

// Opens a test's files as the rules want them and grades one run. An Error names the test.
Graded grade_test(Worker& worker, const Rules& rules, const Program& solution, const Test& test, bool crowded = false);

}  // namespace judge
