// Sentences become rules: their letters first, then their inequalities, then their phrases.
#pragma once

#include "input/statement/layout.hpp"
#include "input/statement/statement.hpp"

namespace judge::statement {

using Letters = std::set<char>;
Letters letters_between(char first, char last);

// A field, and what the description says about it alone.
struct Value : Field {
    std::string low, high;  // Bounds on a number, or on a string's length. An empty one is left to the default.
    Letters letters;        // Empty while a string may have any.
    std::optional<syntax::Span> length;  // Replaces the bounds of a string.
    int decimals = 0;
    bool is_numeral = false;  // True for a string of digits without a leading 0.

    bool is_size() const { return is_count || is_text; }
};
using Values = std::vector<Value*>;

class Proposal {
public:
    // Each value starts with bounds so wide that only the rules limit it.
    Proposal(const Layout& layout, Words samples);

    // Adds a rule, unless it is malformed, contradicts the others or is broken by a sample. Returns whether it did.
    bool propose(const std::string& rule);

    // These make the value a string, unless the samples do not fit that. They return whether they did.
    bool make_string(Value& value, const Letters& letters);
    bool make_numeral(Value& value, int most_digits);

    Values values_with(const std::function<bool(const Value&)>& is_wanted);

    // Returns whether the rules give the value an upper bound.
    bool is_bounded(const Value& value) const;

    // Returns whether a rule has this shape, function or name.
    bool says(std::string_view word) const;

    // Guesses whatever is still open. Returns the description, or an empty text if the samples do not fit it.
    std::string finish();

    std::vector<Value> values;
    Words guesses;

private:
    syntax::Tree tree() const;
    bool holds() const;
    std::vector<Variable> variables() const;
    Range range_of(const Value& value) const;
    bool has_low(const Value& value) const;
    bool change(Value& value, const Value& changed);
    bool add(const syntax::Rule& rule);
    void guess_letters(Value& value);
    void guess_length(Value& value);
    void guess_bounds(Value& value);
    void replace_wide_bounds(const std::vector<Value>& before_guesses);

    syntax::Tree tree_;  // The format, and the rules that are not kept in the values.
    Words samples_;
    int proposed_ = 0;
};

// One sentence, and which of its tokens have become rules.
struct Reading : Sentence {
    Proposal* proposal;
    const Sentences* section;  // The input section.
    // The story is used only for what the others leave open, apart from a sentence that is a promise.
    enum Part { input, constraints, promise, hints, story } part;
    size_t position = section->size();  // The index in the input section. Other parts come after all of that.
    bool gives_format = false;          // True if it says what a line holds.
    std::vector<bool> used = std::vector<bool>(tokens.size()), is_filler = used;
    bool has_subject = false;      // True if a rule is about names outside its phrase, as in "s has only digits".
    bool has_broken_rule = false;  // True if the samples break the rule of one of its phrases.

    void use(size_t begin, size_t end) { std::fill_n(used.begin() + std::ptrdiff_t(begin), end - begin, true); }
    bool is_unused(size_t begin, size_t end) const {
        return begin == end || (!used[begin] && is_unused(begin + 1, end));
    }
    bool is_conditional(size_t at) const { return mentions("condition", Phrase(tokens).first(at)); }

    // Returns the values that a name means. There are several if x_i means x_1 and x_2, or a name is used twice.
    Values named(const Token& name) const;

    // Returns the group of fitting values that was introduced nearest to a token.
    Values nearest(size_t at, const std::function<bool(const Value&)>& fits) const;

    // Returns a formula in the description's names, or an empty text if a name is unknown. A name with several meanings
    // has its `nth`.
    std::string formula_of(Phrase formula, size_t nth = 0) const;
};
using Readings = std::vector<Reading>;

// Returns the values that a phrase is about, among those that fit it. Returns none if that is not clear.
Values subjects_of(const Match& match, const Reading& reading, const std::function<bool(const Value&)>& fits);

// Returns the rules which say that the subjects of a phrase differ, or none if it is not clear in which way they do.
Words rules_to_differ(const Values& subjects, const Match& match, const Reading& reading);

// ---- unread.cpp ----

// Marks the phrases that say nothing about which inputs are legal.
void use_filler(Reading& reading);

// Returns whether the clause around a phrase says nothing else.
bool is_whole_clause(const Match& match, const Reading& reading);

// Returns whether the sentence says something about the input that has not become a rule.
bool is_unread(const Reading& reading);

// ---- letters.cpp, inequalities.cpp and rules.cpp ----

void read_letters(Readings& readings, Proposal& proposal);
void read_inequalities(Reading& reading);

// Runs all of those steps. Returns the sentences that are left unread.
Words read_rules(Readings readings, Proposal& proposal);

// ---- settings.cpp ----

void read_settings(const Page& page, Statement& statement);
Answers answers_in(const std::string& output, const std::vector<Sample>& samples);

}  // namespace judge::statement
