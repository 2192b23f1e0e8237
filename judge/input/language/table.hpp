// An input as a tree of values. Reading, drawing, printing and shrinking all share it.
#pragma once

#include "input/language/description.hpp"

namespace judge {

// One variable's values, one for each row. A row of a kind without that variable has 0.
struct Column {
    std::vector<int64_t> numbers;
    Words words;  // Only for a string, whose number is its length.
};

struct Row {
    uint16_t kind = 0;
    uint16_t gaps = 0;  // A bit for each of its first lines that has a blank line before it.
};

// The values of one list. The table of the whole input has one row.
struct Table {
    const List* list = nullptr;  // Null if the table belongs to a row whose kind does not have this list.
    std::vector<Row> rows;
    std::vector<Column> columns;            // In the order of the list's columns.
    std::vector<std::vector<Table>> inner;  // For each inner list, a table for each row.

    Table() = default;
    Table(const Description& description, const List& own, size_t size);

    size_t size() const { return rows.size(); }
    Column& column(int variable) { return columns[list->slot_of(variable)]; }
    const Column& column(int variable) const { return columns[list->slot_of(variable)]; }
    std::vector<size_t> rows_with(int variable) const;

    // Compares two rows by the values of these variables, in this order.
    std::strong_ordering compare(size_t row, size_t other, const std::vector<int>& variables) const;

    void resize(const Description& description, size_t size);
    // Keeps only these rows, in this order. No row may be named twice.
    void keep(const std::vector<size_t>& kept);
    void drop(size_t first, size_t count);
};

// Returns 0, 1, ..., count - 1.
std::vector<size_t> indices_below(size_t count);

// Returns this table and all tables inside it, in the order of the text.
std::vector<Table*> tables_in(Table& table);

std::string printed(const Table& input, const Description& description);

// Returns a value as it is printed, with the decimal point of a real.
std::string number_text(const Variable& variable, int64_t value);

// ---- Reads an input by its description: to validate it, or to take it apart ----

// Returns the first fault, such as "line 4: r = 7, but r <= n = 5". Extra blanks and blank lines are allowed.
std::optional<std::string> fault_in(std::string_view text, const Description& description);

// Returns nothing if the text has a fault. The table points into the description.
std::optional<Table> read_input(std::string_view text, const Description& description);

// Analyses the tree. Returns nothing if that fails, or if a sample has a fault.
std::optional<Description> fitting_description(const syntax::Tree& tree, const Words& samples,
                                               const std::stop_token& stop = {});

// Returns why a word does not fit the letters or pieces of a string. `values` has the value of each variable.
std::optional<std::string> fault_in_word(std::string_view word, const Variable& variable,
                                         const std::vector<int64_t>& values);

}  // namespace judge
