#include "stress/suspect.hpp"

#include "input/infer.hpp"
#include "input/picture.hpp"

namespace judge {
namespace {

constexpr size_t LONGEST_DRAWN = 2000;
constexpr uint64_t SEEDS_FOR_SHARE = 40, FEWEST_FOR_SHARE = 10;
constexpr milliseconds TIME_FOR_SHARE = 1s;

// A solution that passes its samples, and fails on nearly all inputs like them, points at the guess.
std::string share_of_failures(const StressSetup& setup, uint64_t first_seed, const std::stop_token& stop) {
    Tester tester(setup, stop, Start::forking);
    const auto enough = Clock::now() + TIME_FOR_SHARE;
    uint64_t tried = 0, failed = 0;
    for (uint64_t seed = first_seed; seed < first_seed + SEEDS_FOR_SHARE && Clock::now() < enough; ++seed) {
        const std::optional<Candidate> candidate = setup.source->candidate(tester, seed, {});
        if (!candidate || candidate->is_changed) continue;
        const auto test = [&] {
            failed += tester.test(seed, candidate->input, setup.source->time_for_reference(setup, *candidate)) ? 1 : 0;
        };
        tried += failure_of(test).empty() ? 1 : 0;
    }
    if (tried < FEWEST_FOR_SHARE || 4 * failed < 3 * tried) return "";
    return fmt::format("it passes the samples but fails {} of {} guessed inputs, so the guess is likely wrong", failed,
                       tried);
}

}  // namespace

std::string picture_of(const std::string& input, const StressSetup& setup, const std::stop_token& stop) {
    if (input.size() > LONGEST_DRAWN) return "";
    if (setup.maker.description) return picture_of_trees(input, *setup.maker.description);
    // A tiny input alone may look like a tree by chance.
    Words inputs = setup.examples;
    Tester tester(setup, stop, Start::plain);
    for (uint64_t seed = 1; setup.maker.generator && seed <= 3 && inputs.size() < 3; ++seed) {
        failure_of([&] { inputs.push_back(tester.generate(seed * 17)); });
    }
    std::erase_if(inputs, [](const std::string& other) { return other.size() > 10 * LONGEST_DRAWN; });
    inputs.push_back(input);
    const std::optional<Description> learnt = learn_from_generated(inputs, false, stop);
    return learnt ? picture_of_trees(input, *learnt) : "";
}

Words doubts_about(const Counterexample& found, const Counterexample& shrunk, const StressSetup& setup,
                   const std::stop_token& stop) {
    const std::optional<Guesswork> guess = setup.source ? setup.source->guesswork(shrunk.input) : std::nullopt;
    Words doubts = {"that the input keeps the statement's bounds, and all that it guarantees"};
    if (guess && !guess->difference.empty() && !found.is_stored())
        doubts.push_back("no sample is like it in this: " + guess->difference);
    doubts.push_back(found.is_stored()
                         ? fmt::format("the stored test {} fails for certain; only this smaller input is in doubt",
                                       found.result.test.name)
                         : share_of_failures(setup, found.seed, stop));
    std::erase(doubts, "");
    return doubts;
}

}  // namespace judge
