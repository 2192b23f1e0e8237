// A hunt's inputs from the samples and small tests, change by change. This needs no format, and each step stays valid.
#include "input/language/table.hpp"
#include "stress/source.hpp"

namespace judge {
namespace {

constexpr uint64_t TURN_EVERY = 3, ILLEGAL_BEFORE_STANDING_IN = 4, MOST_TRIES = 30, MOST_STEPS = 12;

// Another number, or the token with a letter from the other one.
std::string other_value(std::string token, const std::string& other, Random& random) {
    const std::optional<int32_t> number = parse_number<int32_t>(token);
    if (!number || std::to_string(*number) != token) {
        const size_t place = random.below(token.size());
        if (const char letter = other[random.below(other.size())]; is_digit(letter) == is_digit(token[place]))
            token[place] = letter;
        return token;
    }
    const int64_t value = *number, size = std::abs(value);
    const std::array values = {value + 1,         value - 1,
                               value / 2,         value * random.in({2, 10}),
                               random.in({0, 3}), random.in({std::min<int64_t>(value, 0), 2 * size})};
    return std::to_string(values[random.below(values.size())]);
}

// One token gets another value, or two tokens or lines are swapped, or a line is repeated.
std::string changed(const std::string& input, Random& random) {
    std::vector<Words> lines = mapped(split(input, '\n'), [](std::string_view line) {
        return trimmed(line).empty() ? Words() : tokens_by_line(line)[0];
    });
    Words &line = lines[random.below(lines.size())],
          &other = random.one_in(2) ? line : lines[random.below(lines.size())];
    if (line.empty() || other.empty()) return input;
    std::string &token = line[random.below(line.size())], &second = other[random.below(other.size())];
    switch (random.below(8)) {
        case 0: token = second; break;
        case 1: std::swap(token, second); break;
        case 2: std::swap(line, other); break;
        case 3: lines.push_back(Words(line)); break;
        default: token = other_value(token, second, random);
    }
    return joined(mapped(lines, [](const Words& words) { return joined(words, " "); }), "\n") + '\n';
}

// Without a validator, it has to fit the description, or else the guess that is nearest to the examples.
bool is_described(const std::string& input, const StressSetup& setup) {
    if (setup.maker.description) return !fault_in(input, *setup.maker.description);
    return setup.is_validated || !fault_in(input, setup.variants[0].description);
}

class ChangedExamples : public InputSource {
public:
    ChangedExamples(std::shared_ptr<InputSource> other, uint64_t first_seed)
        : other_(std::move(other)), first_seed_(first_seed) {}

    std::optional<Candidate> candidate(Tester& tester, uint64_t seed, Tries tries) override {
        const uint64_t all_tries = tries.illegal + tries.repeated;
        const bool is_own_turn = ((seed - first_seed_) % TURN_EVERY == TURN_EVERY - 1 && all_tries < 2) ||
                                 tries.illegal >= ILLEGAL_BEFORE_STANDING_IN;
        std::optional<Candidate> found = other_ && !is_own_turn ? other_->candidate(tester, seed, tries) : std::nullopt;
        if (found || all_tries > MOST_TRIES) return found;
        Random random(Random(seed).bits() + all_tries);
        const Words& examples = tester.setup.examples;  // The first are the smallest, and are taken most often.
        const std::string& start = examples[random.below(1 + random.below(2 * examples.size())) % examples.size()];
        std::string input = start;
        for (uint64_t step = 0, steps = 1 + random.below(MOST_STEPS); step < (input == start ? MOST_STEPS : steps);
             ++step) {
            const std::string next = changed(input, random);
            if (next != input && is_described(next, tester.setup) && tester.seems_valid(next)) input = next;
        }
        if (input == start && other_) return other_->candidate(tester, seed, tries);
        return input == start ? std::nullopt : std::optional(Candidate{.input = input, .is_changed = true});
    }

    bool back_off(Tester& tester, uint64_t seed, const Candidate& candidate, const ReferenceFailed& failure) override {
        return candidate.is_changed || other_->back_off(tester, seed, candidate, failure);
    }

    void shrink(Shrinker& shrinker, Tester& tester, uint64_t seed, milliseconds time_for_fresh) override {
        if (other_) return other_->shrink(shrinker, tester, seed, time_for_fresh);
        shrinker.shrink_by_samples(tester.setup.examples, true, 0ms);
    }

    std::string backing_off() const override { return other_ ? other_->backing_off() : ""; }
    void avoid(const Counterexample& suspect) override { other_ ? other_->avoid(suspect) : void(); }

private:
    std::shared_ptr<InputSource> other_;
    uint64_t first_seed_;
};

}  // namespace

std::shared_ptr<InputSource> with_changed_examples(std::shared_ptr<InputSource> other, uint64_t first_seed) {
    return std::make_shared<ChangedExamples>(std::move(other), first_seed);
}

}  // namespace judge
