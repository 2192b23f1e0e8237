// A hunt's inputs from descriptions that were guessed from the samples, and the signs that a guess is wrong.
#include <cmath>

#include "input/infer.hpp"
#include "input/read.hpp"
#include "stress/described.hpp"
#include "stress/shrinker.hpp"
#include "stress/undefined.hpp"

namespace judge {
namespace {

constexpr size_t SAMPLES_TIMED = 3;
constexpr uint64_t RUNS_FOR_SHARE = 30;
constexpr milliseconds TIME_FOR_SHARE = 1500ms;
// After so many repeats, a seed goes on to the next variant.
constexpr uint64_t TRIES_A_VARIANT = 4;

// What an answer holds that legal inputs may never lead to.
struct Oddities {
    bool is_empty = false, has_negative = false, has_infinity = false;
    bool has_usual_infinity = false;  // One of the very numbers that programs use for it.

    explicit Oddities(const std::string& answer) : is_empty(trimmed(answer).empty()) {
        for (const Words& line : tokens_by_line(answer)) {
            for (const std::string& word : line) {
                const double number = parse_number<double>(word).value_or(0);
                has_negative |= number < 0;
                has_usual_infinity |=
                    is_one_of(word.substr(word.starts_with('-') ? 1 : 0),
                              {"inf", "1061109567", "2147483647", "4557430888798830399", "9223372036854775807"}) ||
                    std::abs(number) == 1e18;
                has_infinity |= !(std::abs(number) < 1e9) || contains(lowered(word), "nan");
            }
        }
    }
};

bool is_wrong_answer(const Counterexample& failure) {
    return failure.result.verdict == Verdict::WA || failure.result.verdict == Verdict::PE;
}

// Of some guessed inputs, how many fail.
struct Share {
    uint64_t failed = 0, crashed = 0, tried = 0;  // A broken limit counts as a crash.

    bool is_most() const { return tried >= RUNS_FOR_SHARE / 3 && 3 * failed >= 2 * tried; }
    bool is_nearly_all() const { return is_most() && 10 * failed >= 9 * tried; }

    bool crashes_often() const { return crashed > 2 && 4 * crashed >= tried; }
};

// It keeps to all that the samples and the failing input have in common, so it moves no further from them.
void shrink_near_samples(Shrinker& shrinker, const Words& samples, milliseconds time_for_fresh) {
    constexpr Bytes LARGEST_SAMPLE = 16 * KB;
    if (std::ssize(shrinker.smallest()) > LARGEST_SAMPLE.count) return shrinker.shrink_by_samples(samples, false, 0ms);
    for (Words inputs = samples; inputs.size() == samples.size() || inputs.back() != shrinker.smallest();) {
        inputs.resize(samples.size());
        inputs.push_back(shrinker.smallest());
        const std::vector<Variant> around = infer_from_samples(inputs, false, {});
        if (!around.empty()) shrinker.shrink_by(around[0].description, std::exchange(time_for_fresh, 0ms));
    }
}

class GuessedInputs : public DescribedInputs {
public:
    GuessedInputs(std::vector<Variant> variants, const StressSetup& setup, const StressChoices& choices,
                  const Toolchain& toolchain, const Context& context)
        : DescribedInputs(variants[0].description, choices),
          variants_(std::move(variants)),
          is_validated_(setup.is_validated),
          in_use_(variants_.size()),
          given_up_(variants_.size()),
          shares_(variants_.size()),
          sanitized_(toolchain, context) {
        for (const std::string& example : setup.examples) longest_example_ = std::max(longest_example_, example.size());
        for (const Test& test : setup.stored) {
            if (!test.answer.empty() && answers_.size() < 64 * KB.count)
                answers_ += File::open(test.answer).text(0, KB.count) + '\n';
        }
    }

    // The reference's time on the samples tells a hang from a slow answer.
    void check_before(const StressSetup& setup, const Context& context) override {
        Worker worker(context.stop);
        for (size_t i = 0; i < std::min(SAMPLES_TIMED, setup.examples.size()); ++i) {
            const auto start = Clock::now();
            std::optional<File> answer;
            failure_of([&] { answer = setup.maker.answer(worker, File::holding(setup.examples[i]), {}, 1s); });
            if (!answer) continue;
            time_near_samples_ =
                std::max(time_near_samples_, 40ms + 4 * std::chrono::ceil<milliseconds>(Clock::now() - start));
            answers_ += answer->text(0, KB.count) + '\n';
        }
    }

    // After the first seeds, all variants take turns.
    std::optional<Candidate> candidate(Tester&, uint64_t seed, Tries tries) override {
        // Under a validator, there is no need to keep near the samples for long.
        const uint64_t run = seed - first_seed_;
        const bool is_early = run < (is_validated_ ? FIRST_SEEDS / 10 : FIRST_SEEDS);
        const uint64_t first =
            is_early ? 0 : Random(Random(run).bits() + (is_validated_ ? tries.illegal : 0)).below(in_use_);
        size_t variant = (first + tries.repeated / TRIES_A_VARIANT) % in_use_;
        if (const std::lock_guard lock(mutex_); given_up_[variant] != 0) variant = 0;
        std::optional<Candidate> found;
        failure_of([&] { found = candidate_from(variants_[variant].description, seed, tries); });
        if (!found) return std::nullopt;  // Guesses may leave no room together.
        found->variant = variant;
        found->is_replayable &= variant == 0;
        return found;
    }

    milliseconds time_for_reference(const StressSetup& setup, const Candidate& candidate) const override {
        return is_near_samples(candidate) && time_near_samples_ > 0ms ? time_near_samples_
                                                                      : short_time_for_reference(setup);
    }

    // On a guessed input, a crash or a hang more likely means that it is illegal.
    bool excuses(Tester& tester, uint64_t seed, const Candidate& candidate, const ReferenceFailed& failure) override {
        if (failure.timed_out && !is_near_samples(candidate))
            back_off(tester, seed, variants_[candidate.variant].description, candidate.reach);
        return true;
    }

    bool excuses_referee() const override { return !is_validated_; }

    bool dismisses(Tester& tester, const Counterexample& failure) override {
        if (is_validated_) return false;
        const size_t variant = nearest_to(failure.input).value_or(variants_.size() - 1);
        // A right solution may lean on the statement with an assert, or with the size of a table.
        if (variant > 0 && !is_wrong_answer(failure) && (tester.setup.maker.reference || variants_[variant].goes_far)) {
            const std::lock_guard lock(mutex_);
            given_up_[variant] = 1;
            return true;
        }
        if (!tester.setup.maker.reference) return false;
        const Oddities own(failure.expected.value_or("")), usual(answers_);
        if ((own.is_empty && !usual.is_empty) || (variant == 0 && own.has_usual_infinity && !usual.has_infinity))
            return true;
        const bool has_infinity = own.has_infinity && !usual.has_infinity && !variants_[variant].goes_far;
        if (variant > 0 && (has_infinity || (own.has_negative && !usual.has_negative))) return true;
        for (size_t i = 1; i < variants_.size() && variant > 0; ++i) {
            const std::optional<Description>& promise = variants_[i].promise;
            if (promise && fault_in(failure.input, *promise) && share_in(i, tester).is_nearly_all()) return true;
        }
        const Share share = share_in(0, tester);
        if (!is_wrong_answer(failure) && share.crashes_often()) return true;
        return sanitized_.reference_is_undefined(tester, failure.input) ||
               (variants_[variant].goes_far && sanitized_.solution_overruns(tester, failure.input));
    }

    bool keep_nearer_than(const std::string& input) override {
        const size_t variant = nearest_to(input).value_or(0);
        if (is_validated_ || variant == 0) return false;
        in_use_ = variant;
        return true;
    }

    void shrink(Shrinker& shrinker, Tester& tester, uint64_t, milliseconds time_for_fresh) override {
        if (!is_validated_) return shrink_near_samples(shrinker, tester.setup.examples, time_for_fresh);
        if (const std::optional<size_t> variant = nearest_to(shrinker.smallest()))
            shrinker.shrink_by(variants_[*variant].description, time_for_fresh / 3);
        shrinker.shrink_by_samples(tester.setup.examples, true, 0ms);
    }

    std::optional<Guesswork> guesswork(const std::string& input) const override {
        const Variant& variant = variants_[nearest_to(input).value_or(0)];
        const std::lock_guard lock(measuring_);
        const bool fails_mostly = shares_[0] && shares_[0]->is_most();
        return Guesswork{.description = variant.description.text,
                         .dropped = variant.dropped,
                         .difference = input.empty() ? "" : fault_in(input, description_).value_or(""),
                         .share = fails_mostly
                                      ? fmt::format("it fails {} of {} guessed inputs, which points at the guess",
                                                    shares_[0]->failed, shares_[0]->tried)
                                      : ""};
    }

    bool describes(const std::string& input) const override {
        return is_validated_ || DescribedInputs::describes(input);
    }

private:
    // Among the inputs of a variant that the first does not allow, or of the first. It is measured once.
    Share share_in(size_t variant, Tester& tester) {
        const std::lock_guard lock(measuring_);
        if (shares_[variant]) return *shares_[variant];
        Share share;
        const auto enough = Clock::now() + TIME_FOR_SHARE;
        for (uint64_t seed = 0; seed < 10 * RUNS_FOR_SHARE && share.tried < RUNS_FOR_SHARE && Clock::now() < enough;
             ++seed) {
            failure_of([&] {
                const std::string input = unusual_input(variants_[variant].description, seed, {}, 8).text;
                if (variant > 0 && !fault_in(input, description_)) return;
                const auto failure = tester.test(seed, input, time_for_reference(tester.setup, {.input = input}));
                share.failed += failure ? 1 : 0;
                share.crashed += failure && !is_wrong_answer(*failure) ? 1 : 0;
                ++share.tried;
            });
        }
        return *(shares_[variant] = share);
    }

    bool is_near_samples(const Candidate& candidate) const {
        return !variants_[candidate.variant].goes_far && candidate.input.size() <= 4 * longest_example_ + 100;
    }

    std::optional<size_t> nearest_to(const std::string& input) const {
        const auto found = std::ranges::find_if(
            variants_, [&](const Variant& variant) { return !fault_in(input, variant.description); });
        return found != variants_.end() ? std::optional<size_t>(found - variants_.begin()) : std::nullopt;
    }

    const std::vector<Variant> variants_;
    const bool is_validated_;
    size_t in_use_;               // So many of the variants.
    std::vector<char> given_up_;  // For each variant.
    mutable std::mutex measuring_;
    std::vector<std::optional<Share>> shares_;
    SanitizedBuilds sanitized_;
    size_t longest_example_ = 0;
    std::string answers_;  // The starts of those of the samples.
    milliseconds time_near_samples_{};
};

}  // namespace

std::shared_ptr<InputSource> guessed_inputs(const StressSetup& setup, const StressChoices& choices,
                                            const Toolchain& toolchain, const Context& context) {
    std::vector<Variant> variants = infer_from_samples(setup.examples, setup.is_validated, context.stop);
    return variants.empty() ? nullptr
                            : std::make_shared<GuessedInputs>(std::move(variants), setup, choices, toolchain, context);
}

}  // namespace judge
