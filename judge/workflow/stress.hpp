// `judge stress`: hunt for a failing input, shrink it, and save it as a test.
#pragma once

#include "stress/hunt.hpp"
#include "stress/reduce.hpp"
#include "stress/slowest.hpp"

namespace judge {

struct StressPlan {
    SeedRange seeds;
    Words generator_arguments;
    std::optional<int64_t> most_size;
    bool slowest = false;
    milliseconds shrink_budget{};
    Path save_folder;  // Empty for wherever `judge test` looks.
};

struct StressReport {
    Path source;
    Verdict verdict = Verdict::AC;
    std::optional<CompileError> compile_error;
    uint64_t first_seed = 0;
    bool checks_output = true;  // There is a reference, a checker or an interactor.
    std::string description;    // Given or inferred; empty if there is none.
    bool is_inferred = false;
    std::string dropped_guess, backing_off;
    std::optional<Slowest> slowest;
    Hunt hunt;
    Words unchecked;
    std::optional<Reduction> reduction;  // There is one if the hunt found a failure.
    Path saved, saved_generated;         // The second only beside an input that is not validated.
};

StressReport stress(Target target, const StressPlan& plan, Context context);

}  // namespace judge
