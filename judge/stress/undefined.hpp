// Asks builds with sanitizers whether an input leads a program beyond what it was written for.
#pragma once

#include <mutex>

#include "stress/tester.hpp"

namespace judge {

// Each build is made when it is first needed. For languages other than C and C++, the answer is always no. Any number
// of threads may share it.
class SanitizedBuilds {
public:
    SanitizedBuilds(Toolchain toolchain, Context context);

    // Then its answer means nothing.
    bool reference_is_undefined(const Tester& tester, const std::string& input);

    // An overflow does not count, since that is the very bug that large values are to find.
    bool solution_overruns(const Tester& tester, const std::string& input);

private:
    using Build = std::optional<std::optional<Program>>;  // Not yet tried, or else not to be had.

    std::optional<Program> built(Build& build, const Program& plain, bool is_solution, const std::stop_token& stop);

    Toolchain toolchain_;
    Context context_;
    std::mutex mutex_;
    Build reference_, solution_;
};

}  // namespace judge
