// `judge check`: every input of a problem is valid, and every solution keeps its promise.
#pragma once

#include "grade/judging.hpp"
#include "problem/target.hpp"

namespace judge {

struct SolutionCheck {
    Promise promise;
    Verdict verdict = Verdict::AC;  // Of the first failing test.
    std::string compiler_errors;
    std::vector<Result> results;  // Up to that test.

    bool keeps_promise() const { return verdict == promise.verdict; }
};

struct ProblemCheck {
    std::string id, title;
    bool is_template = false;  // Its solution is still the one it was created with.
    size_t tests = 0;
    Words faults;  // What is wrong with the problem itself. Each names its file.
    std::vector<LeftOut> left_out;
    std::vector<SolutionCheck> solutions;

    bool could_judge() const { return !is_template && faults.empty(); }
    size_t broken_promises() const {
        return solutions.size() - std::ranges::count_if(solutions, &SolutionCheck::keeps_promise);
    }
};

ProblemCheck check_problem(const fs::path& kit, const std::string& id, const Assignments& flags,
                           const Context& context);

}  // namespace judge
