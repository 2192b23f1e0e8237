// A statement's prose as sentences of tokens, and the phrases of phrases.toml that are found among them.
#pragma once

#include "core/support/support.hpp"

namespace judge::statement {

struct Token {
    enum Kind { word, name, number, letter, sign } kind = sign;  // A `letter` is any one character in quotes.
    std::string text, index;                                     // The index is the i of a_i.
    std::string key;                     // The form that phrases match: in lower case, and without the s of a plural.
    bool is_spaced = false;              // A blank comes before it.
    std::string separator, first, last;  // "a_2 < ... < a_n" is the one token a_i, with "<", "2" and "n" here.

    bool is(std::string_view other) const { return key == other; }
    bool compares() const { return is_one_of(key, {"<", "<=", ">", ">=", "!=", "="}); }
    bool is_position() const { return kind == name && is_one_of(key, {"i", "j"}); }
    bool is_any_item() const { return !index.empty() && contains("ijk", index.substr(0, 1)); }
    std::string joined_name() const;  // x1 for x_1, and x for x_i.
};
using Tokens = std::vector<Token>;
using Phrase = std::span<const Token>;

struct Sentence {
    std::string text;
    Tokens tokens;
};
using Sentences = std::vector<Sentence>;

// Undoes what TeX, Markdown and a browser's copy do. Returns ASCII signs, each formula once, and a line a paragraph.
std::string plain_text(std::string_view pasted);

// Splits a text into tokens. Each Chinese character is a word.
Tokens tokens_of(std::string_view text);
bool is_chinese(Phrase tokens);

// Splits a text into sentences. Also marks their names, and joins each list or power such as 2*10^5 into one token.
Sentences sentences_of(std::string_view text);

// Reads 105 as 10^5; on a page that has powers, only in a product such as 2*105. Returns the change, as
// "105 as 10^5", if it is in doubt. It is not if the page has such a product, or two such numbers.
Words restore_lost_powers(Sentences& sentences, bool has_powers);

// Returns how many tokens at the start make a formula, which may be 0.
size_t formula_length(Phrase tokens);

// Returns a formula in the language of descriptions, or an empty text if `name_of` gives one.
std::string formula_text(Phrase formula, const std::function<std::string(const Token&)>& name_of = &Token::joined_name);

// A phrase that was found. The first lines of phrases.toml give the notation.
struct Match {
    size_t begin = 0, end = 0;
    std::string meaning;  // The key of its row.
    // What stood in the place of <n> or <x>, in order. These are views of the tokens that were matched.
    std::vector<std::pair<std::string_view, Phrase>> slots;

    // Returns all tokens that filled the slots of this name.
    Tokens slot(std::string_view name) const;
};
using Matches = std::vector<Match>;

// Returns the table's longest phrase that starts at that token. Among equally long ones, the first in the file wins.
std::optional<Match> match_at(std::string_view table, Phrase tokens, size_t at);

// Returns the table's phrases from left to right, without overlap.
Matches matches_in(std::string_view table, Phrase tokens);

inline bool mentions(std::string_view table, Phrase tokens) { return !matches_in(table, tokens).empty(); }

// Returns a table of signs, longest first.
const Replacements& replacements_in(const std::string& table);

}  // namespace judge::statement
