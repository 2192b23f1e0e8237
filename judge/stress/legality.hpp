// Whether the problem allows an input, as far as anything shows it.
#pragma once

#include "stress/tester.hpp"

namespace judge {

// Of an input that was drawn or edited, and that no validator rejects.
Legality legality_of(const std::string& input, const StressSetup& setup);

// Of a source's own. One that a generator printed is in doubt only if it does not fit what was read from a page.
Legality legality_of_new(const std::string& input, const StressSetup& setup);

// Whether it is hardly longer than the examples, and has no larger numbers.
bool is_like_examples(const std::string& input, const StressSetup& setup);

// Whether it keeps the bounds that the page gives, and those of the examples wherever a bound is only guessed.
bool is_within_known_bounds(const std::string& input, const StressSetup& setup);

size_t longest_number_in(const std::string& text);

// What the runs on a doubtful input tell of its legality. Signs rank suspects, and hide none. Thread-safe.
class Signs {
public:
    Signs(Toolchain toolchain, Context context);

    // Adds the signs to a failure's legality. The input is illegal if the reference trips a sanitizer on it. Such
    // builds are costly, so they are asked only while `is_wanted` takes the legality so far.
    void weigh(Counterexample& failure, Tester& tester, const std::function<bool(const Legality&)>& is_wanted);

private:
    // Of some guessed inputs, how many fail.
    struct Share {
        uint64_t failed = 0, crashed = 0, tried = 0;  // A broken limit counts as a crash.
    };

    Share share_in(size_t variant, size_t rule, Tester& tester);
    Words signs_of_guess(const Counterexample& failure, Tester& tester);
    bool reference_is_undefined(const std::string& input, const Tester& tester);

    Toolchain toolchain_;
    Context context_;
    std::mutex measuring_;
    std::map<std::pair<size_t, size_t>, Share> shares_;
    std::once_flag built_;
    std::optional<Program> sanitized_;  // The reference.
};

}  // namespace judge
