#include "stress/suspect.hpp"

#include "input/infer.hpp"
#include "input/picture.hpp"

namespace judge {

std::string picture_of(const std::string& input, const StressSetup& setup, const std::stop_token& stop) {
    constexpr size_t LONGEST_DRAWN = 2000, LONGEST_COMPARED = 16'000;
    constexpr std::array<uint64_t, 3> SEEDS = {17, 34, 51};
    if (input.size() > LONGEST_DRAWN) return "";
    if (setup.maker.description) return picture_of_trees(input, *setup.maker.description);
    // A tiny input alone may look like a tree by chance.
    Words inputs = setup.examples;
    Tester tester(setup, stop, Start::plain);
    for (const uint64_t seed : SEEDS) {
        if (setup.maker.generator) failure_of([&] { inputs.push_back(tester.generate(seed)); });
    }
    std::erase_if(inputs, [](const std::string& other) { return other.size() > LONGEST_COMPARED; });
    inputs.push_back(input);
    const std::vector<Variant> variants = infer_from_samples(inputs, false, stop);
    return variants.empty() ? "" : picture_of_trees(input, variants[0].description);
}

Words doubts_of_page(const Target& target) {
    Words doubts;
    for (const std::string& guess : target.doubts.guesses) doubts.push_back("guess: " + guess);
    for (const std::string& sentence : target.doubts.unread) doubts.push_back("unread: " + sentence);
    if (!doubts.empty()) doubts.push_back("delete those that are settled from " + shown(target.problem.statement_file));
    return doubts;
}

Words doubts_about(const Counterexample& found, const Counterexample& shrunk, const StressSetup& setup) {
    Words doubts = setup.doubts;
    if (doubts.empty()) doubts = {"that the input keeps the statement's bounds, and all that it guarantees"};
    if (found.is_stored()) {
        doubts.push_back(fmt::format("the stored test {} fails for certain; only this smaller input is in doubt",
                                     found.result.test.name));
    } else if (const std::optional<Guesswork> guess = setup.source->guesswork(shrunk.input)) {
        if (!guess->difference.empty()) doubts.push_back("no sample is like it in this: " + guess->difference);
        if (!guess->share.empty()) doubts.push_back(guess->share);
    }
    return doubts;
}

}  // namespace judge
