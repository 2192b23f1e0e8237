// What a generator's outputs have in common beyond their layout: the nearest thing to a validator that can be learnt.
#pragma once

#include <map>
#include <set>

#include "input/format.hpp"
#include "support/error.hpp"

namespace judge {

// Tokens that play the same part: a block, a width of line (where widths vary), and a place in the line.
using FieldKey = std::tuple<size_t, size_t, size_t>;

struct Field {
    enum Kind { count, number, text, keyword } kind = keyword;  // A keyword is left as it is.
    int64_t plainest = 0;                                       // Of numbers, the one seen nearest to 0.
    int64_t lowest = 0, highest = 0;
    std::optional<Variable> indexes;  // The count that this number never passes.
    int64_t first_index = 1;
    bool repeats = false;     // Within one case.
    bool any_length = false;  // Of text.
    char commonest = 0;       // Of text.
};

// Something that a document does, such as "this field is out of order": which, where, and a detail.
using Liberty = std::tuple<char, FieldKey, int>;

struct Habits {
    std::map<FieldKey, Field> fields;
    std::set<Liberty> liberties;  // Those that some sample takes.
};

Habits learn_habits(const Format& format, const std::vector<Document>& samples, const std::stop_token& stop);

// Whether `document` takes no liberty that the samples never took.
bool keeps_habits(const Format& format, const Habits& habits, const Document& document, const std::stop_token& stop);

FieldKey field_of(const Format& format, size_t block, const Row& row, size_t token);

// The count of vertices, if each line of the block starts with two of them.
std::optional<Variable> vertices_of(const Format& format, const Habits& habits, size_t block);

// Calls `visit(key, token)` for every token of a case, which may be const or not.
template <class AnyInstance, class Visit>
void for_each_token(const Format& format, AnyInstance& instance, Visit visit) {
    for (size_t block = 0; block < instance.size(); ++block) {
        for (auto& row : instance[block]) {
            for (size_t token = 0; token < row.size(); ++token) visit(field_of(format, block, row, token), row[token]);
        }
    }
}

}  // namespace judge
