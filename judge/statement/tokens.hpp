// A statement's plain text as sentences of tokens.
#pragma once

#include <functional>
#include <span>

#include "support/text.hpp"

namespace judge::statement {

struct Token {
    enum Kind { word, name, number, letter, sign } kind = sign;  // A `letter` is any one character in quotes.
    std::string text;
    std::string index;       // Of a name: the i of a_i. It is + for "a_1 + ... + a_n".
    std::string key;         // What a phrase has to say for it: in lower case, and without a plural's s.
    bool is_spaced = false;  // A blank is before it.

    bool is(std::string_view other) const { return key == other; }
    bool compares() const { return is_one_of(key, {"<", "<=", ">", ">=", "!=", "="}); }
    bool is_position() const { return kind == name && index.empty() && is_one_of(text, {"i", "j"}); }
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

// Each Chinese character is a word.
Tokens tokens_of(std::string_view text);

// These have their names marked, and 2*10^5 as the one number 2e5.
Sentences sentences_of(std::string_view text);

// Reads 105 as 10^5, or on a page that has powers, only 2*105. Returns each such change in words.
Words raise_lost_powers(Sentences& sentences, bool has_powers);

// How many tokens at the start make a formula. 0 if none do.
size_t formula_length(Phrase tokens);

// A formula in the language of descriptions.
std::string spelled(Phrase formula, const std::function<std::string(const Token&)>& name_of);

}  // namespace judge::statement
