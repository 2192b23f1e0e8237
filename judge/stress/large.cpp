// A search's inputs from the extremes.
#include "stress/extremes.hpp"

namespace judge {

Genes LargeInputs::next_genes(uint64_t seed) {
    while (next_start_ < extremes_->starts.size()) {
        const Genes& genes = extremes_->starts[next_start_++];
        if (tried_.insert(genes).second) return genes;
    }
    Random random(seed);
    const Genes& choices = extremes_->choices;
    Genes genes = worst.empty() ? Genes(choices.size()) : worst[random.below(random.below(worst.size()) + 1)].genes;
    for (int tries = 0; tries < 50 && !tried_.insert(genes).second; ++tries) {
        const size_t gene = random.below(choices.size());
        genes[gene] = random.below(choices[gene]);
    }
    return genes;
}

std::optional<Candidate> LargeInputs::candidate(Tester& tester, uint64_t seed, Tries tries) try {
    std::unique_lock lock(mutex_);
    unpassed.erase(seed);
    if (tries.illegal + tries.repeated > 0) return std::nullopt;
    const Genes genes = next_genes(seed);
    lock.unlock();
    DrawnInput drawn = extremes_->input(genes, 1, seed, tester);
    tester.require_valid(seed, drawn.text);
    lock.lock();
    if (genes == Genes(genes.size())) shortfall = drawn.shortfall;
    unpassed[seed] = genes;
    return Candidate{.input = std::move(drawn.text), .reach = {}, .shape = extremes_->in_words(genes)};
} catch (const Error& error) {
    constexpr size_t MOST_REFUSED = 60;
    const std::lock_guard lock(mutex_);
    if (first_fault.empty()) first_fault = error.what();
    if (++refused_ > MOST_REFUSED && worst.empty()) throw Error(first_fault);
    return std::nullopt;
}

void LargeInputs::note_run(uint64_t seed, const Result& result) {
    constexpr size_t KEPT = 6;
    const std::lock_guard lock(mutex_);
    const double memory = static_cast<double>(result.memory.count) / static_cast<double>(limits_.memory_limit.count);
    // Memory counts only once it is a danger, or it would outrank every quick run.
    const double score = std::max(seconds(result.time) / seconds(limits_.time_limit), memory > 0.7 ? memory : 0);
    worst.insert(std::ranges::upper_bound(worst, score, std::greater(), &Drawn::score), {unpassed[seed], seed, score});
    worst.resize(std::min(worst.size(), KEPT));
    most_memory = std::max(most_memory, result.memory);
    if (!is_failure(result.verdict)) unpassed.erase(seed);
}

}  // namespace judge
