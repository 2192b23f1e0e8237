// A hunt's inputs from the samples and small tests, a few changes away. Each step keeps the input valid.
#include "input/change.hpp"
#include "stress/described.hpp"
#include "stress/shrinker.hpp"

namespace judge {
namespace {

constexpr uint64_t TURN_EVERY = 3, ILLEGAL_BEFORE_STANDING_IN = 8, MOST_TRIES = 30;
constexpr size_t LONGEST_CHANGED = 32'768, LONGEST_WALK_BITS = 6;

class ChangedExamples : public InputSource {
public:
    ChangedExamples(std::shared_ptr<InputSource> other, uint64_t first_seed)
        : other_(std::move(other)), first_seed_(first_seed) {}

    std::optional<Candidate> candidate(Tester& tester, uint64_t seed, Tries tries) override {
        const uint64_t run = seed - first_seed_, all_tries = tries.illegal + tries.repeated;
        const bool is_own_turn =
            (run % TURN_EVERY == TURN_EVERY - 1 && all_tries < 2) || tries.illegal >= ILLEGAL_BEFORE_STANDING_IN;
        if (all_tries > MOST_TRIES && (is_own_turn || !other_)) return std::nullopt;
        std::optional<Candidate> found = other_ && !is_own_turn ? other_->candidate(tester, seed, tries) : std::nullopt;
        if (!found && all_tries <= MOST_TRIES) found = walk(tester, Random(Random(seed).bits() + all_tries));
        return found || !other_ ? found : other_->candidate(tester, seed, tries);
    }

    bool excuses(Tester& tester, uint64_t seed, const Candidate& candidate, const ReferenceFailed& failure) override {
        return candidate.is_changed || other_->excuses(tester, seed, candidate, failure);
    }

    void shrink(Shrinker& shrinker, Tester& tester, uint64_t seed, milliseconds time_for_fresh) override {
        if (other_) return other_->shrink(shrinker, tester, seed, time_for_fresh);
        shrinker.shrink_by_samples(tester.setup.examples, true, 0ms);
    }

    // All else is the other source's business.
    bool dismisses(Tester& tester, const Counterexample& failure) override { return other_ && other_->dismisses(tester, failure); }
    bool excuses_referee() const override { return other_ && other_->excuses_referee(); }
    bool keep_nearer_than(const std::string& input) override { return other_ && other_->keep_nearer_than(input); }
    void check_before(const StressSetup& setup, const Context& context) override {
        other_ ? other_->check_before(setup, context) : void();
    }
    std::optional<Guesswork> guesswork(const std::string& input) const override {
        return other_ ? other_->guesswork(input) : std::nullopt;
    }
    bool describes(const std::string& input) const override { return !other_ || other_->describes(input); }
    std::string backing_off() const override { return other_ ? other_->backing_off() : ""; }
    milliseconds time_for_reference(const StressSetup& setup, const Candidate& candidate) const override {
        return other_ ? other_->time_for_reference(setup, candidate) : short_time_for_reference(setup);
    }

private:
    // Most walks are short, and start from the smaller examples.
    std::optional<Candidate> walk(Tester& tester, Random random) const {
        const Words& examples = tester.setup.examples;
        std::string input = examples[random.below(1 + random.below(examples.size() * 3 / 2 + 1)) % examples.size()];
        const size_t steps = 1 + random.below(size_t{1} << random.below(LONGEST_WALK_BITS));
        size_t done = 0;
        for (size_t tries = 0; done < steps && tries < 2 * steps + 8; ++tries) {
            const std::string& other = examples[random.below(examples.size())];
            std::string next = changed(input, other, random);
            if (random.one_in(4)) next = changed(next, other, random);  // The way between two legal inputs may not be.
            if (next == input || next.size() > LONGEST_CHANGED || !describes(next) || !tester.seems_valid(next))
                continue;
            input = std::move(next);
            ++done;
        }
        return done > 0 ? std::optional(Candidate{.input = std::move(input), .is_changed = true}) : std::nullopt;
    }

    std::shared_ptr<InputSource> other_;
    uint64_t first_seed_;
};

}  // namespace

std::shared_ptr<InputSource> with_changed_examples(std::shared_ptr<InputSource> other, uint64_t first_seed) {
    return std::make_shared<ChangedExamples>(std::move(other), first_seed);
}

}  // namespace judge
