// A description in the making. It takes a rule only if every sample keeps it.
#pragma once

#include "input/description.hpp"
#include "statement/arrange.hpp"

namespace judge::statement {

class Proposal {
public:
    Proposal(const Arrangement& arrangement, Words samples);

    // Whether the samples fit. Until `finish`, each value may be anything that no rule forbids.
    bool holds() const;
    bool propose(const std::string& rule);

    // Each of these gives a string its letters, unless the samples have others.
    bool spell(Field& field, const std::string& letters);
    bool spell_as_number(Field& field, int most_digits);

    bool is_bounded(const Field& field) const;

    // Guesses whatever is still open, and says so.
    std::string finish(Words& guesses);

    std::vector<Field> fields;

private:
    // What the description says of one field by itself.
    struct Own {
        std::string low, high;  // Empty for the description's default.
        std::string letters, length;
        int decimals = 0;
        bool is_numeral = false;  // A string of digits without a leading 0.
    };

    Own& own(const Field& field) { return own_[&field - fields.data()]; }
    const Own& own(const Field& field) const { return own_[&field - fields.data()]; }
    bool adds_nothing(const std::string& rule) const;
    std::string text() const;
    std::optional<Description> described() const;
    std::vector<std::pair<int64_t, int64_t>> ranges() const;
    void guess_letters(Field& field, Words& guesses);
    void guess_bound(Field& field, bool is_low, Words& guesses);

    std::string format_;
    Words samples_, rules_;
    std::vector<Own> own_;
};

}  // namespace judge::statement
