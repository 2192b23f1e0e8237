#include "stress/described.hpp"

#include <cmath>

namespace judge {
namespace {

constexpr uint64_t SEEDS_A_TURN = 100, MOST_ATTEMPTS = 300;
// A reference that fails on inputs this small is broken rather than slow.
constexpr Reach TINY{.size = 4, .magnitude = 30};

// Such as the "infinity" that is printed for a vertex that cannot be reached.
bool is_marker(std::string_view word) {
    const std::optional<int64_t> number = parse_number<int64_t>(word);
    return is_one_of(word, {"inf", "nan", "-nan", "-inf"}) ||
           (number && (*number >= 1'000'000'000 || *number <= -1'000'000'000));
}

}  // namespace

DescribedInputs::DescribedInputs(std::vector<Variant> variants, bool is_inferred, uint64_t first_seed,
                                 int64_t most_size)
    : variants_(std::move(variants)),
      is_inferred_(is_inferred),
      first_seed_(first_seed),
      most_size_(most_size),
      reach_{.size = most_size},
      given_up_(variants_.size()) {}

const Variant& DescribedInputs::variant_for(uint64_t seed) const {
    return variants_[(seed - first_seed_) / SEEDS_A_TURN % variants_.size()];
}

Reach DescribedInputs::reach() const {
    const std::lock_guard lock(mutex_);
    return reach_;
}

std::string DescribedInputs::backing_off() const {
    const Reach now = reach();
    Words kept;
    if (now.size < most_size_) kept.push_back(fmt::format("sizes to {}", now.size));
    if (now.magnitude < INT64_MAX) kept.push_back(fmt::format("values to {}", now.magnitude));
    return kept.empty()
               ? ""
               : fmt::format("kept {}, since the reference is too slow or fails beyond", joined(kept, " and "));
}

// Returns false if there is nothing left to give up.
bool DescribedInputs::back_off(Tester& tester, uint64_t seed, const Written& failed) {
    const auto [size, magnitude] = failed.reach;
    bool blames_values = magnitude > TINY.magnitude;
    if (blames_values &&
        size > TINY.size) {  // If it passes with the same sizes and small values, the values were the cause.
        Style style = largest_style(variant_for(seed).description);
        style.reach = {.size = size, .magnitude = TINY.magnitude};
        style.cases = Style::few_cases;
        try {
            tester.test(seed, write_input(variant_for(seed).description, style, seed).text);
        } catch (const Error&) {
            blames_values = false;
        }
    }
    const std::lock_guard lock(mutex_);
    if (blames_values)
        reach_.magnitude =
            std::min<int64_t>(reach_.magnitude, std::max<int64_t>(TINY.magnitude, std::llround(std::sqrt(magnitude))));
    if (!blames_values && size > TINY.size)
        reach_.size = std::min(reach_.size, size > 1000 ? size / 20 : size > 40 ? size / 2 : size * 3 / 4);
    return blames_values || size > TINY.size;
}

// Signs that a dropped guess was true after all, so that the input is invalid and proves nothing.
bool DescribedInputs::is_unfair(const Counterexample& failure, const Variant& variant) {
    if (variant.dropped.empty()) return false;
    const std::string expected = replaced(failure.expected.value_or(""), "\n", " ");
    const auto words = split(expected, ' ');
    const bool is_unfair =
        variant.goes_far ? failure.result.verdict != Verdict::WA : std::ranges::any_of(words, is_marker);
    const std::lock_guard lock(mutex_);
    char& given_up = given_up_[&variant - variants_.data()];
    given_up = given_up != 0 || is_unfair ? 1 : 0;
    return given_up != 0;
}

std::optional<Counterexample> DescribedInputs::test(Tester& tester, uint64_t seed, std::string& input) {
    const Variant* variant = &variant_for(seed);
    if (const std::lock_guard lock(mutex_); given_up_[variant - variants_.data()] != 0) variant = variants_.data();
    int64_t last_size = INT64_MAX, last_magnitude = INT64_MAX;
    for (uint64_t attempt = 0;; ++attempt) {
        const Written written = input_for_seed(variant->description, seed, reach(), attempt);
        input = written.text;
        try {
            std::optional<Counterexample> failure = tester.test(seed, input);
            return failure && is_unfair(*failure, *variant) ? std::nullopt : failure;
        } catch (const InvalidInput&) {
            if (attempt == MOST_ATTEMPTS) throw;
        } catch (const ReferenceFailed& failure) {
            // Under guesses, a crash more likely means an invalid input.
            if (is_inferred_ && !failure.timed_out && attempt < MOST_ATTEMPTS / 10) {
                variant = variants_.data();
                continue;
            }
            const bool is_stuck = written.reach.size >= std::exchange(last_size, written.reach.size) &&
                                  written.reach.magnitude >= std::exchange(last_magnitude, written.reach.magnitude);
            if ((is_stuck && attempt > 2) || !back_off(tester, seed, written)) throw;
        }
    }
}

}  // namespace judge
