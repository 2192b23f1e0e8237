// The one model of a problem's input, such as "n; a[n] | n<=2e5". docs/input.md gives the language. Generating,
// validating, shrinking and the search for the slowest input all walk it.
#pragma once

#include "input/polynomial.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace judge {

// Variables are numbered in the order in which they first appear. This one is "#".
constexpr int POSITION = 0;
constexpr size_t MOST_VARIABLES = 200;

struct Rule {
    enum Kind { at_most, differs } kind = at_most;
    Polynomial excess;           // It must be at most 0, or differ from 0.
    std::vector<int> variables;  // Those in `excess`. The rule is applied to the last.
    std::string text;            // As written. Empty if it only follows from other rules.
    Polynomial shown;            // The side whose value a message gives, if it is not plain to see.
    size_t place = 0;            // In the description's text.
};

// A string's number is its length. A real's is its digits without the point. A count such as 1..9 gets a variable with
// no name, which is not printed.
struct Variable {
    std::string name;
    size_t place = 0;
    bool is_array = false;
    std::string alphabet;  // Not empty for a string.
    std::string once;      // Letters that it, or the grid of which it is a row, holds exactly once.
    int decimals = 0;
    bool sorted = false, distinct = false, permutation = false, balanced = false;
    std::vector<Rule> rules;

    // What follows from the rules.
    Range range;
    bool is_size = false;       // Something is as long as it says.
    bool counts_cases = false;  // And each of those things has sizes of its own.
    int bounded_by = -1;        // The size that it is an index into, or POSITION.
    bool opens_range = false;   // It is the l of an l <= r.

    bool is_string() const { return !alphabet.empty(); }
};

struct Item {
    int variable = -1;  // -1 for a literal.
    std::string literal;
    Polynomial length;  // Of an array.
};

// A rule on the lines of a repeat together.
struct Group {
    std::vector<int> columns;  // Their values together differ from line to line, unless these are a graph's edges.
    int vertices = -1;         // For a graph.
    bool tree = false, simple = false, connected = false;
};

// One line of items, or a repeat.
struct Part {
    std::vector<Item> items;
    Polynomial count;
    std::vector<std::vector<Part>> kinds;  // Empty for a line.
    std::vector<Group> groups;
    std::vector<int> columns;  // The variables of its own lines that are not arrays.
    bool is_grid = false;      // Each repetition is one string, of a given length.
};

struct SumRule {
    Polynomial what, most;
    std::string text;
};

struct Description {
    std::string text;
    std::vector<Variable> variables;
    std::vector<Part> parts;
    std::vector<SumRule> sums;

    // The variable without a name that a count such as 1..9 stands for, or -1.
    int unprinted(const Polynomial& count) const {
        const bool is_one = count.terms.size() == 1 && count.terms[0].variables.size() == 1;
        return is_one && variables[count.terms[0].variables[0]].name.empty() ? count.terms[0].variables[0] : -1;
    }

    // An Error that shows the text, and points at the place.
    [[noreturn]] void fail_at(size_t place, const std::string& cause) const;
};

// It is an Error, which points at the place, if the text is malformed, contradictory or absurdly large.
Description parse_description(const std::string& text);

// The values of the variables at one point of an input.
struct Values {
    explicit Values(const Description& description)
        : of(description.variables.size(), 1), known(of.size()), arrays(of.size()) {
        known[POSITION] = 1;
    }

    void set(int variable, int64_t value) {
        of[variable] = value;
        known[variable] = 1;
    }

    // Whether all but the last of a rule's variables have values. An array stands for its item at this position.
    bool can_apply(const Rule& rule) {
        return std::all_of(rule.variables.begin(), rule.variables.end() - 1, [&](int variable) {
            if (arrays[variable].empty()) return known[variable] != 0;
            const bool is_there = of[POSITION] <= std::ssize(arrays[variable]);
            if (is_there) of[variable] = arrays[variable][of[POSITION] - 1];
            return is_there;
        });
    }

    std::vector<int64_t> of;
    std::vector<char> known;
    std::vector<std::vector<int64_t>> arrays;
};

// A number as it is printed.
std::string number_text(const Variable& variable, int64_t value);

}  // namespace judge
