#include "shrink/format.hpp"

#include <algorithm>
#include <set>

namespace judge {
namespace {

constexpr size_t MOST_BLOCKS = 10, MOST_VARIABLES_A_LINE = 6;
constexpr int MOST_GUESSES = 3000;

Section lines_of(const Format& format, std::string_view text) {
    Section lines;
    if (text.ends_with(format.last_line)) text.remove_suffix(format.last_line.size());
    for (const std::string_view line : split(text, '\n')) {
        Row& row = lines.emplace_back();
        for (const std::string_view token : split(line, ' ')) {
            if (!token.empty()) row.emplace_back(token);
        }
    }
    return lines;
}

// -1 if the variable is no number.
int64_t amount(const Count& count, const Instance& instance) {
    if (count.kind == Count::fixed) return count.offset;
    const std::optional<int64_t> value = value_of(instance, count.variable);
    return value && *value >= 0 ? *value + count.offset : -1;
}

bool fits(const Block& block, const Row& row, const Instance& instance) {
    if (block.letters.kind == Count::linked &&
        (row.empty() || std::ssize(row.back()) != amount(block.letters, instance))) {
        return false;
    }
    if (block.tokens.kind == Count::leading) return !row.empty() && row[0] == std::to_string(row.size() - 1);
    return block.tokens.kind == Count::free || std::ssize(row) == amount(block.tokens, instance);
}

// Reads one case from line `at` on, and moves `at` past it.
std::optional<Instance> read_instance(const std::vector<Block>& blocks, const Section& lines, int64_t& at) {
    Instance instance;
    for (const Block& block : blocks) {
        const int64_t left = std::ssize(lines) - at;
        const int64_t rows = block.rows.kind == Count::free ? left : amount(block.rows, instance);
        if (rows < 0 || rows > left) return std::nullopt;
        instance.emplace_back(lines.begin() + at, lines.begin() + at + rows);
        at += rows;
        if (!std::ranges::all_of(instance.back(), [&](const Row& row) { return fits(block, row, instance); }))
            return std::nullopt;
    }
    return instance;
}

int64_t first_line(const Format& format) { return format.cases == Format::counted ? 1 : 0; }

std::optional<Document> read_document(const Format& format, const Section& lines) {
    Document document;
    for (int64_t at = first_line(format); at < std::ssize(lines);) {
        const bool is_first = document.empty();
        if (!is_first && (format.cases == Format::one || (format.blank_between && !lines[at++].empty())))
            return std::nullopt;
        std::optional<Instance> instance = read_instance(format.blocks, lines, at);
        if (!instance) return std::nullopt;
        document.push_back(std::move(*instance));
    }
    const bool miscounted =
        !document.empty() && format.cases == Format::counted && lines[0] != Row{std::to_string(document.size())};
    return document.empty() || miscounted ? std::nullopt : std::optional(document);
}

// Links explain, and anything left free does not. Of equals, the one with fewer blocks wins.
int merit(const Format& format) {
    int points = format.cases == Format::counted ? 30 : format.cases == Format::until_end ? -25 : 0;
    for (const Block& block : format.blocks) {
        for (const Count& count : {block.rows, block.tokens}) {
            points += count.kind == Count::linked    ? 20 + 2 * count.offset
                      : count.kind == Count::leading ? 25
                      : count.kind == Count::free    ? -30
                                                     : 0;
        }
        points += (block.letters.kind == Count::linked ? 20 : 0) - 1;
    }
    return points + 10 * static_cast<int>(counters(format).size());
}

// A depth-first search that proposes blocks from each sample's first case, and proves a format on whole samples.
struct Inference {
    std::vector<Section> samples;
    std::optional<Format> best;
    int guesses_left = 0;

    struct Progress {
        std::vector<Instance> first_cases;
        const Row* next_row = nullptr;  // In any sample that has one.
    };

    std::optional<Progress> read_first_cases(const Format& format) const {
        Progress progress;
        for (const Section& lines : samples) {
            int64_t at = first_line(format);
            std::optional<Instance> instance = read_instance(format.blocks, lines, at);
            if (!instance) return std::nullopt;
            progress.first_cases.push_back(std::move(*instance));
            if (at < std::ssize(lines)) progress.next_row = &lines[at];
        }
        return progress;
    }

    // A small constant matches too much by chance to be taken for a count.
    static std::vector<Count> links(const Format& format, const Progress& progress) {
        std::vector<Count> counts;
        for (size_t block = 0; block < format.blocks.size(); ++block) {
            const Count& tokens = format.blocks[block].tokens;
            if (!format.blocks[block].is_one_line() || tokens.kind != Count::fixed) continue;
            for (size_t token = 0; token < std::min<size_t>(tokens.offset, MOST_VARIABLES_A_LINE); ++token) {
                std::set<int64_t> values;
                for (const Instance& instance : progress.first_cases)
                    values.insert(value_of(instance, {block, token}).value_or(-1));
                if (*values.begin() < 0 || (values.size() == 1 && *values.begin() <= 3)) continue;
                for (const int offset : {0, -1}) counts.push_back({Count::linked, offset, {block, token}});
            }
        }
        return counts;
    }

    void consider(const Format& format) {
        if (format.blocks.empty() || (best && merit(format) <= merit(*best))) return;
        if (std::ranges::all_of(samples,
                                [&](const Section& lines) { return read_document(format, lines).has_value(); }))
            best = format;
    }

    // Goes on from a new last block, if it fits, with each length that its last tokens may have.
    bool try_block(Format format, const Block& block) {
        format.blocks.push_back(block);
        const std::optional<Progress> progress = --guesses_left > 0 ? read_first_cases(format) : std::nullopt;
        if (!progress) return false;
        extend(format, *progress);
        for (const Count& letters :
             block.tokens.kind == Count::fixed ? links(format, *progress) : std::vector<Count>{}) {
            format.blocks.back().letters = letters;
            if (letters.offset == 0 && read_first_cases(format)) extend(format, *progress);
        }
        return true;
    }

    void extend(const Format& format, const Progress& progress) {
        consider(format);
        if (progress.next_row == nullptr || format.blocks.size() == MOST_BLOCKS) return;
        std::vector<Count> row_counts = links(format, progress), token_counts = row_counts;
        row_counts.push_back({Count::fixed, 1});
        if (format.cases == Format::one) row_counts.push_back({Count::free});
        append(token_counts, {{Count::leading}, {Count::fixed, static_cast<int>(progress.next_row->size())}});
        for (const Count& rows : row_counts) {
            bool regular = false;
            for (const Count& tokens : token_counts) regular |= try_block(format, {rows, tokens, {}});
            if (!regular && rows.kind != Count::free) try_block(format, {rows, {}, {}});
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

std::optional<Format> infer_format(const Words& samples) {
    Inference inference;
    Format format;
    format.last_line = closing_zeros(samples);
    for (const std::string& text : samples) inference.samples.push_back(lines_of(format, text));
    for (const auto cases : {Format::one, Format::counted, Format::until_end}) {
        for (const bool blank_between : {false, true}) {
            format.cases = cases;
            format.blank_between = blank_between;
            inference.guesses_left = MOST_GUESSES;
            if (cases != Format::one || !blank_between) inference.extend(format, *inference.read_first_cases(format));
        }
    }
    return inference.best;
}

std::optional<Document> parse(const Format& format, const std::string& text) {
    return read_document(format, lines_of(format, text));
}

std::string render(const Format& format, const Document& document) {
    std::string text = format.cases == Format::counted ? std::to_string(document.size()) + '\n' : "";
    for (const Instance& instance : document) {
        if (format.blank_between && &instance != document.data()) text += '\n';
        for (const Section& section : instance) {
            for (const Row& row : section) text += joined(row, " ") + '\n';
        }
    }
    return text + format.last_line;
}

std::optional<int64_t> value_of(const Instance& instance, Variable variable) {
    const Row& row = instance[variable.block][0];
    return variable.token < row.size() ? parse_number<int64_t>(row[variable.token]) : std::nullopt;
}

std::vector<Variable> counters(const Format& format) {
    std::set<Variable> variables;
    for (const Block& block : format.blocks) {
        for (const Count& count : {block.rows, block.tokens, block.letters}) {
            if (count.kind == Count::linked) variables.insert(count.variable);
        }
    }
    return {variables.begin(), variables.end()};
}

}  // namespace judge
