// The input of a `judge run`.
#pragma once

#include "problem/target.hpp"
#include "support/context.hpp"

namespace judge {

// `name` is a file or a test. Without one, standard input is read to its end only if it has to become a file: the
// problem's own, or an interactor's. The test's input is a copy in `folder`, or empty to pass standard input on.
Test test_for_run(const Target& target, const std::string& name, const Path& folder, const Context& context);

}  // namespace judge
