// Gets the programs of a stress test ready, and its description.
#pragma once

#include "stress/tester.hpp"

namespace judge {

// With neither a generator nor a description, it infers one from the target's tests. Throws a CompileError.
StressSetup prepare_stress(const Target& target, const Words& generator_arguments, uint64_t first_seed,
                           std::optional<int64_t> most_size, const Context& context);

}  // namespace judge
