// A hunt's inputs when there is no generator: they come from a description, which is given or inferred.
#pragma once

#include <mutex>

#include "input/infer.hpp"
#include "input/write.hpp"
#include "stress/tester.hpp"

namespace judge {

// Any number of threads may share it.
class DescribedInputs {
public:
    // With several variants, the first hundred seeds keep to the first, and then all take turns.
    DescribedInputs(std::vector<Variant> variants, bool is_inferred, uint64_t first_seed, int64_t most_size);

    const Variant& variant_for(uint64_t seed) const;
    bool is_inferred() const { return is_inferred_; }

    // Tries inputs for this seed until one is fair: the validator takes it, and the reference can answer it. Leaves it
    // in `input`. Where the reference is too slow, sizes or values are kept lower from then on.
    std::optional<Counterexample> test(Tester& tester, uint64_t seed, std::string& input);

    // "sizes were kept to 20, since the reference fails beyond", or nothing.
    std::string backing_off() const;

private:
    Reach reach() const;
    bool back_off(Tester& tester, uint64_t seed, const Written& failed);
    bool is_unfair(const Counterexample& failure, const Variant& variant);

    std::vector<Variant> variants_;
    bool is_inferred_;
    uint64_t first_seed_;
    int64_t most_size_;
    mutable std::mutex mutex_;
    Reach reach_;
    std::vector<char> given_up_;  // For each variant.
};

}  // namespace judge
