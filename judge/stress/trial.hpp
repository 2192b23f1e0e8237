// What becomes of one seed: its source gives inputs until one is new and legal, and that is put to the solution.
#pragma once

#include "stress/seen.hpp"
#include "stress/source.hpp"

namespace judge {

struct Trial {
    std::optional<uint64_t> hash;  // Of the input that was checked, if one was.
    bool was_silent = false;
    bool has_failed = false;           // The solution, or one of the other programs.
    std::optional<Candidate> failing;  // Unless it was the generator that failed.

    uint64_t illegal = 0, unanswered = 0;  // Inputs that were passed over.
    std::string cause;                     // For the last that was illegal or unanswered.
    std::string dismissal;                 // The verdict and the start of the input, for one that was dismissed.
};

// The seeds of `turns` claim their inputs in order, so the lowest always gets an input that several draw.
Trial try_seed(Tester& tester, uint64_t seed, SeenInputs& seen, Turns& turns, uint64_t turn);

}  // namespace judge
