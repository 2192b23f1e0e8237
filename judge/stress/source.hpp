// Where a hunt's inputs come from: a generator, a description that was given or guessed, or changes to the samples.
#pragma once

#include "input/style.hpp"
#include "stress/tester.hpp"

namespace judge {

class Shrinker;

// Why a seed needs yet another input.
struct Tries {
    uint64_t illegal = 0, repeated = 0;
};

struct Candidate {
    std::string input;
    Reach reach{.size = 0, .magnitude = 0};
    size_t variant = 0;          // Of a guessed description.
    bool is_changed = false;     // It is an example with changes.
    bool is_replayable = false;  // Its seed gives it at once, in a hunt that starts there.
};

// What is known of an input's legality when nothing but guesses vouch for it.
struct Guesswork {
    std::string description;  // The nearest to the samples that the input fits.
    std::string dropped;      // The guess that this does without.
    std::string difference;   // From all that the samples show, as in "line 1: n = 1, but 3 <= n".
    std::string share;        // How often the solution fails, if that is a sign of a wrong guess.
};

// Any number of threads may share one.
class InputSource {
public:
    virtual ~InputSource() = default;

    // Nothing if the seed has no further one.
    virtual std::optional<Candidate> candidate(Tester& tester, uint64_t seed, Tries tries) = 0;

    // Whether an input that the validator rejects is the source's fault, and ends the hunt.
    virtual bool promises_valid_inputs() const { return false; }

    // How long the hunt waits for the reference. A source that can back off need not wait long.
    virtual milliseconds time_for_reference(const StressSetup& setup, const Candidate&) const {
        return setup.maker.limits.cpu;
    }

    // Whether the hunt goes on though the reference failed. The source may keep to smaller inputs from then on.
    virtual bool excuses(Tester&, uint64_t /*seed*/, const Candidate&, const ReferenceFailed&) { return false; }

    // Whether the hunt goes on though the checker or the interactor failed.
    virtual bool excuses_referee() const { return false; }

    // Whether a failure more likely shows an illegal input than a bug.
    virtual bool dismisses(Tester&, const Counterexample&) { return false; }

    // From now on it gives only inputs that are nearer to the samples than this one. Returns false if there are none.
    virtual bool keep_nearer_than(const std::string& /*input*/) { return false; }

    // Makes the shrinker's input smaller.
    virtual void shrink(Shrinker& shrinker, Tester& tester, uint64_t seed, milliseconds time_for_fresh) = 0;

    // Around the hunt. Either may warn, or throw an Error if a pass would mean nothing.
    virtual void check_before(const StressSetup&, const Context&) {}
    virtual void check_after(const StressSetup&, uint64_t /*runs*/, uint64_t /*distinct*/, bool /*has_failed*/,
                             const Context&) {}

    // Nothing unless its description is guessed.
    virtual std::optional<Guesswork> guesswork(const std::string& /*input*/) const { return {}; }

    // Whether the input fits its description. Any does, if it has none.
    virtual bool describes(const std::string& /*input*/) const { return true; }

    // "kept sizes to 20, since the reference is too slow or fails beyond", or nothing.
    virtual std::string backing_off() const { return ""; }
};

std::shared_ptr<InputSource> generated_inputs(uint64_t first_seed);
std::shared_ptr<InputSource> described_inputs(const Description& description, const StressChoices& choices);

// Null if the examples show no format.
std::shared_ptr<InputSource> guessed_inputs(const StressSetup& setup, const StressChoices& choices,
                                            const Toolchain& toolchain, const Context& context);

// Takes turns with `other`, and stands in where that has no legal input. Under a validator, `other` may be null.
std::shared_ptr<InputSource> with_changed_examples(std::shared_ptr<InputSource> other, uint64_t first_seed);

}  // namespace judge
