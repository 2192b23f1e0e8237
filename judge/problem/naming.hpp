// Short ids for problems from online judges.
#pragma once

#include <string>

namespace judge {

struct ProblemName {
    std::string id;  // Lower-case ASCII letters, digits and underscores.
    bool is_unique;  // The judge's own number for the problem: the same id is the same problem.
};

ProblemName name_problem(const std::string& url, const std::string& title);

}  // namespace judge
