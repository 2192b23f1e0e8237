// The arithmetic of a description: sums of products of whole numbers and variables.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace judge {

// Wide enough for a product of two 64-bit values. Beyond HUGE_VALUE it saturates.
__extension__ using Wide = __int128;
constexpr Wide HUGE_VALUE = Wide{1} << 120;

inline Wide times(Wide a, Wide b) {
    Wide product = 0;
    if (__builtin_mul_overflow(a, b, &product)) return (a < 0) == (b < 0) ? HUGE_VALUE : -HUGE_VALUE;
    return std::clamp(product, -HUGE_VALUE, HUGE_VALUE);
}

struct Range {
    int64_t low = INT64_MIN, high = INT64_MAX;

    bool is_empty() const { return low > high; }
    uint64_t span() const { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low); }
    int64_t plainest() const { return std::max(low, std::min<int64_t>(0, high)); }
};

struct Polynomial {
    struct Term {
        Wide factor;
        std::vector<int> variables;  // Sorted. No two terms have the same.
    };
    std::vector<Term> terms;

    static Polynomial constant(Wide value) { return Polynomial().add({value, {}}); }
    static Polynomial variable(int id) { return Polynomial().add({1, {id}}); }

    Polynomial& add(Term term);
    Polynomial operator+(const Polynomial& other) const;
    Polynomial operator-(const Polynomial& other) const { return *this + other * constant(-1); }
    Polynomial operator*(const Polynomial& other) const;

    std::vector<int> variables() const;  // Sorted.
    int degree_in(int variable) const;
    // As slope * variable + rest, for a degree of 1.
    std::pair<Polynomial, Polynomial> split(int variable) const;

    Wide at(const std::vector<int64_t>& values) const;
    // No value that it takes within these ranges is lower.
    Wide least(const std::vector<Range>& ranges) const;
};

}  // namespace judge
