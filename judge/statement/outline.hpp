// What the input section names, in its order.
#pragma once

#include "statement/tokens.hpp"

namespace judge::statement {

struct Mention {
    enum Kind { value, rows, cases, queries } kind = value;
    std::string name;   // Unique. Of a value.
    std::string count;  // A formula: of the rows, the cases, or the items or letters of a value.
    Token written;      // It has no text if the statement gives the value no name.
    Words forms;        // Of the queries, such as "1 i x".
    size_t sentence = 0, token = 0;
    int first_index = 1;  // Of a list: 2 for "p_2, ..., p_n".
    size_t group = 0;      // Values that are introduced together share it.
    bool is_firm = false;  // Otherwise it is only spoken of, and need not be in the input.
    bool is_text = false, starts_line = false;
};

struct Outline {
    std::vector<Mention> mentions;
    bool runs_to_end = false, has_last_line = false;  // Cases go on until the input ends, or until a line such as 0 0.
};

// The `legend` is searched for kinds of query, if the input section has none.
Outline outline_of(const Sentences& input, const Sentences& legend);

}  // namespace judge::statement
