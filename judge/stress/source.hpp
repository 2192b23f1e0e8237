// Where a hunt's inputs come from: a generator, a description that was given or guessed, or changes to the samples.
#pragma once

#include "input/draw/style.hpp"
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
    bool is_changed = false;     // An example with changes, which was validated at each step.
    bool is_replayable = false;  // The seed gives this input at once, in a hunt that starts there.
    std::string shape;           // Of a large input, in words.
};

// Whether a reference that answers the examples should answer this too. If it hangs, the input is likely illegal.
bool is_small(const Candidate& candidate, const StressSetup& setup);

// How long the hunt waits for the reference. A source that can back off need not wait long.
milliseconds time_for_reference(const StressSetup& setup, const Candidate& candidate);

// Any number of threads may share one.
class InputSource {
public:
    virtual ~InputSource() = default;

    // Nothing if the seed has no further one.
    virtual std::optional<Candidate> candidate(Tester& tester, uint64_t seed, Tries tries) = 0;

    // Makes the shrinker's input smaller.
    virtual void shrink(Shrinker& shrinker, Tester& tester, uint64_t seed, milliseconds time_for_fresh) = 0;

    // Keeps to smaller inputs than one on which the reference failed. Returns false if it cannot.
    virtual bool back_off(Tester&, uint64_t /*seed*/, const Candidate&, const ReferenceFailed&) { return false; }

    // "kept sizes to 20, since the reference is too slow or fails beyond", or nothing.
    virtual std::string backing_off() const { return ""; }

    // Learns how the solution did on the seed's input.
    virtual void note_run(uint64_t /*seed*/, const Result&) {}

    // Stops giving inputs that can show no better suspect than this.
    virtual void avoid(const Counterexample&) {}

    // Around the hunt, for a generator. Either may warn, or throw an Error if it is unsound.
    virtual void check_before(Tester&, const Context&) {}
    virtual void check_after(Tester&, uint64_t /*runs*/, uint64_t /*distinct*/, bool /*has_failed*/, const Context&) {}
};

std::shared_ptr<InputSource> generated_inputs(uint64_t first_seed);
// By the setup's description, or else by its variants. Null if it has neither.
std::shared_ptr<InputSource> described_inputs(const StressSetup& setup, const StressChoices& choices);

// Takes turns with `other`, and stands in where that has no legal input. Under a validator, `other` may be null.
std::shared_ptr<InputSource> with_changed_examples(std::shared_ptr<InputSource> other, uint64_t first_seed);

}  // namespace judge
