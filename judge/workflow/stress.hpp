// `judge stress`: hunt for a failing input, shrink it, and save it as a test.
#pragma once

#include "stress/hunt.hpp"
#include "stress/reduce.hpp"

namespace judge {

struct StressPlan {
    SeedRange seeds;
    Words generator_arguments;
    int64_t most_size = 0;
    milliseconds shrink_budget{};
    fs::path save_folder;  // Empty for wherever `judge test` looks.
};

struct StressReport {
    fs::path source;
    Verdict verdict = Verdict::AC;
    std::optional<CompileError> compile_error;
    uint64_t first_seed = 0;
    bool checks_output = true;  // There is a reference, a checker or an interactor.
    Hunt hunt;
    std::optional<Reduction> reduction;  // There is one if the hunt found a failure.
    fs::path saved, saved_generated;     // The second only beside an input that is not validated.
};

StressReport stress(const Target& target, const StressPlan& plan, Context context);

}  // namespace judge
