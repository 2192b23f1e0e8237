#include "stress/suspect.hpp"

#include "input/infer.hpp"
#include "input/picture.hpp"

namespace judge {
namespace {

constexpr size_t LONGEST_DRAWN = 2000;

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

Words doubts_about(const Counterexample& found, const Counterexample& shrunk, const StressSetup& setup) {
    const std::optional<Guesswork> guess = setup.source ? setup.source->guesswork(shrunk.input) : std::nullopt;
    Words doubts = {"that the input keeps the statement's bounds, and all that it guarantees"};
    if (guess && !guess->difference.empty() && !found.is_stored())
        if (guess && !guess->share.empty()) doubts.push_back(guess->share);
    if (found.is_stored()) doubts.push_back(fmt::format("the stored test {} fails for certain; only this smaller input is in doubt", found.result.test.name));
    return doubts;
}

}  // namespace judge
