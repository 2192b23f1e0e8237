#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <span>

#include "input/infer.hpp"

namespace judge {
namespace {

constexpr size_t MOST_BLOCKS = 10, MOST_VARIABLES_A_LINE = 6;
constexpr int64_t LEAST_EFFORT = 500'000, EFFORT_PER_TOKEN = 30;

int64_t tokens_in(std::span<const Row> lines) {
    int64_t count = 0;
    for (const Row& row : lines) count += std::ssize(row);
    return count;
}

std::vector<Variable> variables(const Format& format) {
    std::vector<Variable> found;
    for (size_t block = 0; block < format.blocks.size(); ++block) {
        const Count& tokens = format.blocks[block].tokens;
        if (!format.blocks[block].is_one_line() || tokens.kind != Count::fixed) continue;
        for (size_t token = 0; token < std::min<size_t>(tokens.offset, MOST_VARIABLES_A_LINE); ++token)
            found.push_back({block, token});
    }
    return found;
}

// Each number that counts something explains the samples, and anything left free does not. A block costs more than its
// links earn, or one list would be split into many.
int merit(const Format& format) {
    int points = format.cases == Format::counted ? 30 : format.cases == Format::until_end ? -25 : 0;
    for (const Block& block : format.blocks) {
        for (const Count& count : {block.rows, block.tokens}) {
            points += count.kind == Count::linked    ? 1 + 2 * count.offset
                      : count.kind == Count::leading ? 3
                      : count.kind == Count::tagged  ? -10
                      : count.kind == Count::free    ? -30
                                                     : 0;
        }
        points += (block.letters.kind == Count::linked ? 1 : 0) - 4;
    }
    return points + 20 * static_cast<int>(counters(format).size());
}

// A breadth-first search that proposes blocks from each sample's first case, and proves a format on whole samples.
struct Inference {
    std::stop_token stop;
    std::vector<Section> samples;
    std::optional<Format> best;
    int64_t effort_left = 0;  // In tokens read.

    struct Guess {
        Format format;
        std::vector<Count> links;       // What later blocks may follow.
        const Row* next_row = nullptr;  // In any sample that has one.
    };

    // Nothing unless the format fits the start of every sample.
    std::optional<Guess> try_format(const Format& format) {
        throw_if_stopped(stop);
        Guess guess{format};
        std::map<Variable, std::set<int64_t>> values;
        for (const Section& lines : samples) {
            int64_t at = format.first_line();
            const std::optional<Instance> instance = read_instance(format.blocks, lines, at);
            effort_left -= 1 + tokens_in(std::span(lines).first(at));
            if (!instance) return std::nullopt;
            if (at < std::ssize(lines)) guess.next_row = &lines[at];
            for (const Variable variable : variables(format))
                values[variable].insert(value_of(*instance, variable).value_or(-1));
        }
        for (const auto& [variable, seen] : values) {
            // A small constant matches too much by chance to be taken for a count.
            if (*seen.begin() < 0 || (seen.size() == 1 && *seen.begin() <= 3)) continue;
            for (const int offset : {0, -1}) guess.links.push_back({Count::linked, offset, variable});
        }
        return guess;
    }

    // Queues a format with one more block, if that fits, with each length that its last tokens may have.
    bool try_block(Format format, const Block& block, std::deque<Guess>& queue) {
        format.blocks.push_back(block);
        const std::optional<Guess> guess = effort_left > 0 ? try_format(format) : std::nullopt;
        if (!guess) return false;
        queue.push_back(*guess);
        for (const Count& letters : guess->links) {
            if (block.tokens.kind != Count::fixed || letters.offset != 0) continue;
            format.blocks.back().letters = letters;
            if (std::optional<Guess> lettered = try_format(format)) queue.push_back(std::move(*lettered));
        }
        return true;
    }

    void extend(const Guess& guess, std::deque<Guess>& queue) {
        std::vector<Count> row_counts = guess.links, token_counts = guess.links;
        row_counts.push_back({Count::fixed, 1});
        if (guess.format.cases == Format::one) row_counts.push_back({Count::free});
        append(token_counts, {{Count::leading}, {Count::fixed, static_cast<int>(guess.next_row->size())}});
        for (const Count& rows : row_counts) {
            bool regular = false;
            for (const Count& tokens : token_counts) regular |= try_block(guess.format, {rows, tokens, {}}, queue);
            // Irregular lines up to the end would fit any input at all.
            if (regular || rows.kind == Count::free ||
                (guess.format.cases == Format::until_end && guess.format.blocks.empty()))
                continue;
            if (!try_block(guess.format, {rows, {Count::tagged}, {}}, queue))
                try_block(guess.format, {rows, {}, {}}, queue);
        }
    }

    void search(const Format& empty) {
        effort_left = LEAST_EFFORT;
        for (const Section& lines : samples) effort_left += EFFORT_PER_TOKEN * tokens_in(lines);
        for (std::deque<Guess> queue = {*try_format(empty)}; !queue.empty(); queue.pop_front()) {
            const Format& format = queue.front().format;
            const auto fits_whole = [&](const Section& lines) { return read_document(format, lines).has_value(); };
            if (!format.blocks.empty() && (!best || merit(format) > merit(*best)) &&
                std::ranges::all_of(samples, fits_whole)) {
                best = format;
            }
            if (queue.front().next_row != nullptr && format.blocks.size() < MOST_BLOCKS) extend(queue.front(), queue);
        }
    }
};

std::string closing_zeros(const Words& samples) {
    for (const char* zeros : {"0\n", "0 0\n", "0 0 0\n"}) {
        const std::string ending = std::string("\n") + zeros;
        if (std::ranges::all_of(samples, [&](const std::string& text) { return text.ends_with(ending); })) return zeros;
    }
    return "";
}

}  // namespace

std::optional<Format> infer_format(const Words& samples, const std::stop_token& stop) {
    Inference inference{.stop = stop};
    Format format;
    format.last_line = closing_zeros(samples);
    for (const std::string& text : samples) inference.samples.push_back(lines_of(format, text));
    for (const auto cases : {Format::one, Format::counted, Format::until_end}) {
        for (const bool blank_between : {false, true}) {
            format.cases = cases;
            format.blank_between = blank_between;
            if (cases != Format::one || !blank_between) inference.search(format);
        }
    }
    return inference.best;
}

}  // namespace judge
