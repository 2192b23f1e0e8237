// `judge check`: every input of a problem is valid, and every solution keeps its promise.
#pragma once

#include "grade/entries.hpp"
#include "problem/target.hpp"

namespace judge {

// With the matrix, a run may go on for so many times its limit, to show how much too slow it is.
constexpr int MATRIX_OVERTIME = 3;

struct ProblemCheck {
    std::string id, title;
    bool is_template = false;  // Its solution is still the one it was created with.
    Words tests;
    milliseconds time_limit{};
    bool time_limit_was_measured = false;
    Words faults;  // What is wrong with the problem itself. Each names its file.
    std::vector<LeftOut> left_out;
    Words unchecked;
    std::vector<Entry> solutions;

    bool could_judge() const { return !is_template && faults.empty(); }
    size_t broken_promises() const {
        return solutions.size() - std::ranges::count_if(solutions, &Entry::keeps_promise);
    }
};

// Each name is an id, a package's folder or a folder of packages. None means all around the current folder.
Words problems_to_check(Words names);

// With `matrix`, every solution runs on every test.
ProblemCheck check_problem(const std::string& name, const Assignments& flags, bool matrix, const Context& context);

}  // namespace judge
