// The values that are known at one point of an input, and what the rules then allow for the next.
#pragma once

#include "input/language/table.hpp"

namespace judge {

class Bindings : private ValueSource {
public:
    explicit Bindings(const Description& description);

    // ---- Going through an input ----

    // Between `open` and `close`, the position and the count are those of that list. `open` returns the outer ones.
    struct Outer {
        int64_t position, count;
    };
    Outer open(const List& list, int64_t count);
    void close(const Table& table, Outer outer);
    void return_to(Outer outer);  // Leaves lists that an exception has left open.

    void start_row(const List& list, size_t row);
    void set(int id, int64_t value);
    void set_word(int id, std::string_view word);
    void finish_row(const Table& table, size_t row);

    // Reads all values of a table again, as is needed after sorting it.
    void remember(const Table& table);

    // ---- Asking ----

    int64_t position() const { return values[POSITION]; }  // From 1.
    int64_t count() const { return count_; }               // The length of the innermost list.
    Wide value_of(const Polynomial& formula);
    const std::vector<int64_t>& history(int id) const { return earlier_[id]; }  // If the variable keeps one.

    // Returns by how much the rule is broken with its owner's present value, at the least. That is 0 if the rule holds
    // or does not apply here.
    Wide violation_of(const Rule& rule);
    bool keeps_rules(int id);

    // Returns the range that the variable's rules allow here, which may be empty. Ignores rules that need a search.
    Range range_of(int id, bool with_aggregates = true);

    // Returns the first value from `from` to `to` that keeps all rules and shapes. `to` may be the lower one.
    std::optional<int64_t> first_fitting(int id, int64_t from, int64_t to);

    std::vector<int64_t> values;  // For an array, its item at this position.
    std::vector<Wide> aggregates;
    int64_t search_steps = 0;  // The work of `first_fitting` so far.

private:
    Interval variable(int id) override;
    Interval look_up(const Operation& call) override;
    bool knows(int id) const { return known_[id] != 0; }
    void forget(const List& list);
    bool load_other_values(const Rule& rule);
    std::optional<Interval> excess_of(const Rule& rule, Range own);
    bool may_fit(int id, Range own);
    int64_t skip_to_multiple(int id, int64_t from, int64_t to);

    const Description& description_;
    std::vector<char> known_, is_open_;
    std::vector<std::vector<int64_t>> earlier_;  // For each variable that keeps its history, the rows so far.
    int64_t count_ = 1;

    // While a rule is evaluated: its owner, the values that the owner may have, and whether an item was missing.
    int owner_ = -1;
    Range own_;
    bool misses_item_ = false;
};

// A value in a table.
struct Cell {
    Table* table;
    size_t slot, row;

    int variable() const { return table->list->columns[slot]; }
    int64_t& number() const { return table->columns[slot].numbers[row]; }
    const std::string& word() const { return table->columns[slot].words[row]; }
    void set_word(std::string word) const;
};

// The functions are called in the order of the text, with all earlier values in the bindings. They may change the cell
// or the table that they are given.
struct Visitor {
    std::function<void(Cell)> value;
    std::function<void(Table&)> before_rows;
};

void walk(Table& table, const Description& description, Bindings& bindings, const Visitor& visitor);

std::vector<Cell> cells_in(Table& input, const Description& description);

}  // namespace judge
