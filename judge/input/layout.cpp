#include "input/layout.hpp"

#include <deque>
#include <map>
#include <set>

namespace judge {
namespace {

constexpr size_t MOST_BLOCKS = 10, MOST_COUNTERS_A_LINE = 6, MOST_TAGGED_TOKENS = 6, MANY_SAMPLES = 5;
constexpr int64_t EFFORT_PER_TOKEN = 30, EFFORT_PER_TRY = 25;
// More than a counter earns, or chance would split one list into many.
constexpr int BLOCK_COST = 160;

// Without the blank ones.
Section rows_of(std::string_view text) {
    Section lines;
    for (const std::string_view line : split(text, '\n')) {
        Row row;
        const std::string spaced = replaced(std::string(trimmed(line)), "\t", " ");
        for (const std::string_view token : split(spaced, ' ')) {
            if (!token.empty()) row.emplace_back(token);
        }
        if (!row.empty()) lines.push_back(std::move(row));
    }
    return lines;
}

// -1 unless it is a count.
int64_t value_of(const Instance& instance, Counter counter) {
    const auto [block, token] = counter;
    if (block >= instance.size() || instance[block].empty() || token >= instance[block][0].size()) return -1;
    return std::max(-1, parse_number<int32_t>(instance[block][0][token]).value_or(-1));
}

int64_t amount(const Count& count, const Instance& instance) {
    if (count.kind != Count::linked) return count.offset;
    const int64_t value = value_of(instance, count.counter);
    return value >= 0 ? count.factor * value + count.offset : -1;
}

bool row_fits(const Block& block, const Row& row, const Instance& instance) {
    if (block.letters.kind == Count::linked && std::ssize(row.back()) != amount(block.letters, instance)) return false;
    if (block.tokens.kind == Count::leading) return row[0] == std::to_string(row.size() - 1);
    if (block.tokens.kind == Count::tagged) return row.size() <= MOST_TAGGED_TOKENS;
    return block.tokens.kind == Count::free || std::ssize(row) == amount(block.tokens, instance);
}

// Each number that counts something explains the samples, and each block and anything left free does not. Of equals,
// the one whose counters are used in their own order is best.
int merit(const Format& format) {
    int points = format.cases == Format::counted ? -70 : format.cases == Format::until_end ? -280 : 0;
    std::set<Counter> counters;
    for (const Block& block : format.blocks) {
        points -= BLOCK_COST + (block.tokens.kind == Count::fixed ? 10 * std::max(0, block.tokens.offset - 4) : 0);
        for (const Count* count : {&block.rows, &block.tokens, &block.letters}) {
            if (count->kind == Count::linked) {
                points += 10 - (count->offset > 0 ? 60 : count->offset < 0 ? 40 : 0) - 60 * (count->factor - 1);
                points += counters.empty() || *counters.rbegin() <= count->counter ? 0 : -5;
                points += count == &block.rows && count->counter.second == 1 && count->offset == 0 ? 1 : 0;
                counters.insert(count->counter);
            } else if (count != &block.letters) {
                points -= count->kind == Count::leading  ? 5
                          : count->kind == Count::tagged ? 100
                          : count->kind == Count::free   ? 400
                                                         : 0;
            }
        }
    }
    for (size_t i = 0; i < format.blocks.size(); ++i) {  // Each kind of query has to be explained too.
        if (format.blocks[i].tokens.kind != Count::tagged) continue;
        std::set<std::pair<std::string, size_t>> kinds;
        for (const Instance& instance : format.instances) {
            for (const Row& row : instance[i]) kinds.emplace(row[0], row.size());
        }
        points -= 60 * std::max(0, static_cast<int>(kinds.size()) - 2);
    }
    return points + 60 * static_cast<int>(counters.size());
}

// A breadth-first search that proposes blocks from each sample's first case, and proves a format on whole samples.
class FormatSearch {
public:
    FormatSearch(std::vector<Section> samples, std::stop_token stop, int64_t effort)
        : samples_(std::move(samples)), stop_(std::move(stop)), effort_(effort) {}

    void search(const Format& empty) {
        effort_left_ = effort_;
        for (const Section& lines : samples_) {
            for (const Row& row : lines) effort_left_ += EFFORT_PER_TOKEN * std::ssize(row);
        }
        for (std::deque<Guess> queue = {*try_start(empty)}; !queue.empty(); queue.pop_front()) {
            const Format& format = queue.front().format;
            if (!format.blocks.empty() && (!best || merit(format) > merit(*best))) try_whole(format);
            const bool may_win = !best || merit(format) + BLOCK_COST > merit(*best);
            if (may_win && queue.front().next_row != nullptr && format.blocks.size() < MOST_BLOCKS)
                extend(queue.front(), queue);
        }
    }

    std::optional<Format> best;

private:
    struct Guess {
        Format format;
        std::vector<Count> links;       // What later blocks may follow.
        const Row* next_row = nullptr;  // In any sample that has one.
    };

    // Reads one case from line `at` on, and moves `at` past it.
    std::optional<Instance> read_instance(const Format& format, const Section& lines, int64_t& at) {
        throw_if_stopped(stop_);
        Instance instance;
        for (const Block& block : format.blocks) {
            const bool is_blank = block.tokens.kind == Count::linked && amount(block.tokens, instance) == 0;
            const int64_t left = std::ssize(lines) - at, rows = is_blank ? 0
                                                                : block.rows.kind == Count::free
                                                                    ? left
                                                                    : amount(block.rows, instance);
            if (rows < 0 || rows > left) return std::nullopt;
            for (int64_t i = at; i < at + rows; ++i) effort_left_ -= std::ssize(lines[i]);
            instance.emplace_back(lines.begin() + at, lines.begin() + at + rows);
            at += rows;
            if (!std::ranges::all_of(instance.back(), [&](const Row& row) { return row_fits(block, row, instance); }))
                return std::nullopt;
        }
        return instance;
    }

    void try_whole(Format format) {
        for (const Section& lines : samples_) {
            size_t cases = 0;
            for (int64_t at = format.cases == Format::counted ? 1 : 0; at < std::ssize(lines); ++cases) {
                std::optional<Instance> instance = read_instance(format, lines, at);
                if (!instance || (cases > 0 && format.cases == Format::one)) return;
                format.instances.push_back(std::move(*instance));
            }
            if (cases == 0 || (format.cases == Format::counted && lines[0] != Row{std::to_string(cases)})) return;
            format.most_cases = std::max(format.most_cases, cases);
        }
        if (!best || merit(format) > merit(*best)) best = std::move(format);
    }

    // Nothing unless the format fits the start of every sample.
    std::optional<Guess> try_start(const Format& format) {
        Guess guess{.format = format};
        std::map<Counter, std::set<int64_t>> values;
        for (const Section& lines : samples_) {
            int64_t at = format.cases == Format::counted ? 1 : 0;
            const std::optional<Instance> instance = read_instance(format, lines, at);
            if (!instance) return std::nullopt;
            if (at < std::ssize(lines)) guess.next_row = &lines[at];
            for (size_t i = 0; i < format.blocks.size(); ++i) {
                const Block& block = format.blocks[i];
                const size_t count =
                    block.rows.kind == Count::fixed && block.has_named_tokens() ? block.tokens.offset : 0;
                for (size_t j = 0; j < std::min(count, MOST_COUNTERS_A_LINE); ++j)
                    values[{i, j}].insert(value_of(*instance, {i, j}));
            }
        }
        for (const auto& [counter, seen] : values) {
            // A small constant matches too much by chance, unless later cases put it to the proof.
            const int64_t chancy = samples_.size() >= MANY_SAMPLES ? 3 : format.cases == Format::one ? 1 : -1;
            if (*seen.begin() < 0 || (seen.size() == 1 && *seen.begin() <= chancy)) continue;
            for (const auto& [factor, offset] : {std::pair(1, 0), {1, -1}, {1, 1}, {2, 0}}) {
                guess.links.push_back({.kind = Count::linked, .offset = offset, .counter = counter, .factor = factor});
            }
        }
        return guess;
    }

    // Queues a format with one more block, if that fits, with each length that its last tokens may have.
    bool try_block(Format format, const Block& block, std::deque<Guess>& queue) {
        format.blocks.push_back(block);
        const std::optional<Guess> guess = (effort_left_ -= EFFORT_PER_TRY) > 0 ? try_start(format) : std::nullopt;
        if (!guess) return false;
        queue.push_back(*guess);
        for (const Count& letters : guess->links) {
            if (!block.has_named_tokens() || letters.offset != 0 ||
                letters.counter == Counter(format.blocks.size() - 1, block.tokens.offset - 1))
                continue;
            format.blocks.back().letters = letters;
            if (std::optional<Guess> lettered = try_start(format)) queue.push_back(std::move(*lettered));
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
            const bool is_first = guess.format.blocks.empty();
            if (rows.kind == Count::free || (guess.format.cases == Format::until_end && is_first)) continue;
            if (regular && !(guess.format.cases == Format::counted && is_first)) continue;
            if (!try_block(guess.format, {rows, {Count::tagged}, {}}, queue))
                try_block(guess.format, {rows, {}, {}}, queue);
        }
    }

    std::vector<Section> samples_;
    std::stop_token stop_;
    int64_t effort_, effort_left_ = 0;
};

}  // namespace

std::optional<Format> find_format(const Words& samples, const std::stop_token& stop, int64_t effort,
                                  std::optional<Format::Cases> only) {
    std::vector<Section> all;
    for (const std::string& text : samples) {
        if (Section lines = rows_of(text); !lines.empty()) all.push_back(std::move(lines));
    }
    if (all.empty()) return std::nullopt;
    const Row last = all[0].back();
    FormatSearch whole(all, stop, effort);
    for (const auto cases : {Format::one, Format::counted, Format::until_end}) {
        const bool may_fit =
            cases != Format::counted || (all[0][0].size() == 1 && parse_number<uint32_t>(all[0][0][0]));
        if (may_fit && only.value_or(cases) == cases) whole.search({.cases = cases});
    }

    const bool may_close =
        std::ranges::all_of(last,
                            [](auto& word) {
                                return is_one_of(word, {"0", "-1"});
                            }) &&
        std::ranges::all_of(all, [&](const Section& lines) { return lines.size() > 1 && lines.back() == last; });
    if (!may_close || only) return whole.best;
    for (Section& lines : all) lines.pop_back();
    FormatSearch closed(all, stop, effort);
    closed.search({.cases = Format::until_end, .last_line = joined(last, " ")});
    constexpr int CLOSING_MERIT = 280;
    return closed.best && (!whole.best || merit(*closed.best) + CLOSING_MERIT > merit(*whole.best)) ? closed.best
                                                                                                    : whole.best;
}

}  // namespace judge
