#include "stress/trial.hpp"

namespace judge {
namespace {

// Each may have cost the reference its whole time.
constexpr uint64_t MOST_UNANSWERED = 4;
constexpr size_t SHOWN_BYTES = 60;

// Returns false for an input that the validator rejects or cannot bear, unless that is the source's fault.
bool is_legal(Tester& tester, uint64_t seed, const Candidate& candidate, Trial& trial) try {
    if (!candidate.is_changed) tester.require_valid(seed, candidate.input);
    return true;
} catch (const Error& error) {
    if (tester.setup.source->promises_valid_inputs()) throw;
    trial.cause = error.what();
    return false;
}

// Returns false if the reference gave no answer, and the seed may try another input.
bool check(Tester& tester, uint64_t seed, const Candidate& candidate, Trial& trial) try {
    InputSource& source = *tester.setup.source;
    const std::optional<Counterexample> failure =
        tester.test(seed, candidate.input, source.time_for_reference(tester.setup, candidate));
    trial.was_silent = !failure && tester.was_silent();
    trial.has_failed = failure && !source.dismisses(tester, *failure);
    if (failure && !trial.has_failed) {
        trial.dismissal =
            fmt::format("{} on \"{}\"{}", name_of(failure->result.verdict),
                        replaced(std::string(trimmed(candidate.input.substr(0, SHOWN_BYTES))), "\n", " / "),
                        candidate.input.size() > SHOWN_BYTES ? "..." : "");
    }
    return true;
} catch (const InvalidInput& objection) {
    ++trial.illegal;
    trial.cause = objection.what();
    return false;
} catch (const ReferenceFailed& failure) {
    if (!tester.setup.source->excuses(tester, seed, candidate, failure)) throw;
    ++trial.unanswered;
    trial.cause = failure.what();
    return false;
} catch (const Error& error) {
    if (!tester.setup.source->excuses_referee()) throw;
    ++trial.unanswered;
    trial.cause = error.what();
    return false;
}

}  // namespace

Trial try_seed(Tester& tester, uint64_t seed, SeenInputs& seen, Turns& turns, uint64_t turn) {
    const std::shared_ptr<void> passes_at_the_latest(nullptr, [&](void*) { turns.pass(turn); });
    InputSource& source = *tester.setup.source;
    Trial trial;
    std::optional<Candidate> candidate;
    try {
        for (uint64_t repeated = 0; trial.unanswered < MOST_UNANSWERED;) {
            candidate.reset();
            candidate =
                source.candidate(tester, seed, {.illegal = trial.illegal + trial.unanswered, .repeated = repeated});
            if (!candidate) break;
            const uint64_t hash = std::hash<std::string>()(candidate->input);
            if (!seen.has(hash) && !is_legal(tester, seed, *candidate, trial)) {
                ++trial.illegal;
                continue;
            }
            turns.wait_for(turn);
            if (!seen.add(hash)) {
                ++repeated;
                continue;
            }
            turns.pass(turn);
            if (!check(tester, seed, *candidate, trial)) continue;
            trial.hash = hash;
            break;
        }
    } catch (const Error&) {
        if (!candidate && !source.promises_valid_inputs()) throw;
        trial.has_failed = true;  // Confirming it raises the Error again, in the order of the seeds.
        trial.hash = std::hash<std::string>()(candidate ? candidate->input : "");
    }
    if (trial.has_failed) trial.failing = std::move(candidate);
    return trial;
}

}  // namespace judge
