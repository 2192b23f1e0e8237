// The layout of a problem's input, learnt from samples: which number counts which lines, tokens or letters.
#pragma once

#include <compare>

#include "support/text.hpp"

namespace judge {

using Row = Words;                      // The tokens of a line.
using Section = std::vector<Row>;       // The lines of one block.
using Instance = std::vector<Section>;  // One case: a section for each block.
using Document = std::vector<Instance>;

// A token in a block of one line.
struct Variable {
    size_t block = 0, token = 0;

    auto operator<=>(const Variable&) const = default;
};

// How many there are of something.
struct Count {
    enum Kind {
        fixed,    // `offset` of them.
        linked,   // The variable's value plus `offset`.
        leading,  // Of tokens only: the first counts the rest.
        free,     // As many as there are.
    } kind = free;
    int offset = 0;
    Variable variable;

    bool follows(Variable other) const { return kind == linked && variable == other; }
};

// Lines of one shape. `letters` is the length of each line's last token.
struct Block {
    Count rows, tokens, letters;

    bool is_one_line() const { return rows.kind == Count::fixed; }
};

struct Format {
    enum Cases { one, counted, until_end } cases = one;
    bool blank_between = false;
    std::string last_line;  // A closing line of zeros, if there is one.
    std::vector<Block> blocks;
};

// The format that fits every sample and explains the most. Nothing if none does.
std::optional<Format> infer_format(const Words& samples);

std::optional<Document> parse(const Format& format, const std::string& text);
std::string render(const Format& format, const Document& document);

std::optional<int64_t> value_of(const Instance& instance, Variable variable);

// The variables that count something, in order.
std::vector<Variable> counters(const Format& format);

}  // namespace judge
