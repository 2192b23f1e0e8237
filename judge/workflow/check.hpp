// `judge check`: every input of a problem is valid, and every solution keeps its folder's promise.
#pragma once

#include "workflow/judging.hpp"
#include "workflow/target.hpp"

namespace judge {

struct SolutionCheck {
    fs::path source;
    std::string name;  // Such as "wrong_answer/off_by_one.cpp".
    Verdict promised = Verdict::AC;
    Verdict verdict = Verdict::AC;  // Of the first failing test.
    std::string compiler_errors;
    std::vector<TestResult> results;  // Up to that test.

    bool keeps_promise() const { return verdict == promised; }
};

struct ProblemCheck {
    std::string id, title;
    bool is_template = false;  // Its solution is still the one it was created with.
    size_t tests = 0;
    Words faults;  // What is wrong with the problem itself. Each names its file.
    std::vector<SolutionCheck> solutions;

    bool could_judge() const { return !is_template && faults.empty(); }
    size_t broken_promises() const;
};

ProblemCheck check_problem(const fs::path& kit, const std::string& id, const Flags& flags, const Events& events);

}  // namespace judge
