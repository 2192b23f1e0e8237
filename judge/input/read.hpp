// Reads an input by its description: to validate it, or to take it apart.
#pragma once

#include <numeric>

#include "input/description.hpp"

namespace judge {

struct Token {
    std::string_view gap, text;  // The whitespace before it, and itself.
    int variable = -1;           // -1 for a literal.
    int64_t value = 0;
    int64_t bound = -1;  // The token of the size that it is an index into.
};

// The items of an array or a repeat, or the letters of a string.
struct List {
    Polynomial count;                              // No terms if nothing is printed that counts it.
    std::vector<std::pair<int, size_t>> counters;  // The variables in `count`, each with its token.
    std::vector<size_t> starts;  // Each item's first token, then the end. For letters, only the token.
    bool is_letters = false;
    const Part* repeat = nullptr;

    size_t size(const std::vector<Token>& tokens) const {
        return is_letters ? tokens[starts[0]].text.size() : starts.size() - 1;
    }
};

// Its tokens point into the text.
struct Reading {
    std::vector<Token> tokens;
    std::vector<List> lists;
};

// The first fault, such as "line 4: r = 7, but r <= n = 5". Extra blanks and blank lines are none.
std::optional<std::string> fault_in(std::string_view text, const Description& description, Reading* reading = nullptr);

// Which vertices are joined so far.
class Components {
public:
    explicit Components(size_t vertices) : parent_(vertices) { std::iota(parent_.begin(), parent_.end(), 0); }

    // Returns false if they were joined already.
    bool join(int64_t a, int64_t b) {
        const int64_t first = root(a), second = root(b);
        parent_[first] = second;
        return first != second;
    }

private:
    int64_t root(int64_t vertex) {
        while (parent_[vertex] != vertex) vertex = parent_[vertex] = parent_[parent_[vertex]];
        return vertex;
    }

    std::vector<int64_t> parent_;
};

}  // namespace judge
