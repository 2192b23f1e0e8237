#include "input/format.hpp"

#include <algorithm>
#include <set>

namespace judge {
namespace {

constexpr size_t MOST_TAGGED_TOKENS = 6;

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
    if (block.tokens.kind == Count::tagged) return !row.empty() && row.size() <= MOST_TAGGED_TOKENS;
    return block.tokens.kind == Count::free || std::ssize(row) == amount(block.tokens, instance);
}

}  // namespace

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

std::optional<Document> read_document(const Format& format, const Section& lines) {
    Document document;
    for (int64_t at = format.first_line(); at < std::ssize(lines);) {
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
