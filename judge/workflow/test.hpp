// `judge test`: one solution on all its tests.
#pragma once

#include "workflow/judging.hpp"
#include "workflow/target.hpp"

namespace judge {

// So many failures, and the first crash, keep their evidence; the others keep only their message.
constexpr size_t FAILURES_IN_FULL = 3;

struct TestReport {
    fs::path source;
    Verdict verdict = Verdict::unjudged;  // Of the first failure; `unjudged` if no test had an answer.
    std::string compiler_message;         // The errors, or else any warnings.
    std::vector<TestResult> results;
};

struct TestEvents : Events {
    std::function<void(const std::vector<Test>&)> started;
    std::function<void(const TestResult&)> finished;
};

TestReport run_tests(const Target& target, const std::vector<fs::path>& places, const TestEvents& events);

// Compiles a solution, and warns if it declares more memory than the limit.
Program compile_solution(const Target& target, const Events& events);

// Finds the line behind a crash. Unless it already ran under sanitizers, `rerun` is called once with a build that does.
std::optional<Diagnosis> explain_crash(const Rules& rules, const Program& solution, const Graded& crash,
                                       const std::function<Graded(const Rules&, const Program&)>& rerun,
                                       const Events& events);

}  // namespace judge
