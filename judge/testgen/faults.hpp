// Checks a problem's own data: its stored inputs, and the tests that a package holds for its validators.
#pragma once

#include "problem/target.hpp"
#include "support/context.hpp"

namespace judge {

// One line for each fault. Generated tests are validated as they are made.
Words faults_in_tests(const Target& target, const Context& context);

}  // namespace judge
