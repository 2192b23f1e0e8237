// The layout of a problem's input: which number counts which lines, tokens or letters.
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

    auto operator<=>(const Variable&) const = default;  // NOLINT(modernize-use-nullptr)
};

// How many there are of something.
struct Count {
    enum Kind {
        fixed,    // `offset` of them.
        linked,   // The variable's value plus `offset`.
        leading,  // Of tokens only: the first counts the rest.
        tagged,   // Of tokens only: a few, as in queries whose first token tells their kind.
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

    int64_t first_line() const { return cases == counted ? 1 : 0; }
};

// All but the closing line, as tokens.
Section lines_of(const Format& format, std::string_view text);

// Reads one case from line `at` on, and moves `at` past it.
std::optional<Instance> read_instance(const std::vector<Block>& blocks, const Section& lines, int64_t& at);

std::optional<Document> read_document(const Format& format, const Section& lines);
std::string render(const Format& format, const Document& document);

std::optional<int64_t> value_of(const Instance& instance, Variable variable);

// The variables that count something, in order.
std::vector<Variable> counters(const Format& format);

}  // namespace judge
