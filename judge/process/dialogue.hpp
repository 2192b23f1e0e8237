// Lets a solution and an interactor talk, through the judge, which sees what they say and who stops first.
#pragma once

#include "process/runner.hpp"

namespace judge {

struct Dialogue {
    Outcome solution, interactor;
    // The interactor finished before it could know that the solution had: its verdict owes nothing to that ending.
    bool interactor_decided = false;
    int64_t solution_bytes = 0;
    std::string transcript;  // Its end. Lines start with "> " from the solution and "< " from the interactor.
};

struct Speaker {
    Runner& runner;
    Launch launch;  // Its streams are set here.
};

// If the interactor exits with anything but `accepting_code`, the solution is stopped at once. All three share the
// `nth_core`: they take turns anyway, and waking another core for each line would cost the solution its time limit.
Dialogue converse(Speaker solution, Speaker interactor, int accepting_code, int nth_core);

}  // namespace judge
