#include "statement/proposal.hpp"

#include <cmath>
#include <set>

#include "input/read.hpp"

namespace judge::statement {
namespace {

constexpr int MOST_DECIMALS = 9, WIDEST_POWER = 18, FEW_LETTERS = 4, MOST_KINDS = 3;
constexpr int64_t LONGEST = 100'000'000, GUESSED_SIZE = 100, GUESSED_VALUE = 1000;
constexpr std::string_view ANY_LETTER = "!-~";

bool is_number(const std::string& word) {
    const std::string_view digits = std::string_view(word).substr(word.starts_with('-') ? 1 : 0);
    if (digits.empty() || !is_digit(digits[0]) || (digits.size() > 1 && digits[0] == '0' && digits[1] != '.')) return false;
    return parse_number<int64_t>(replaced(word, ".", "")).has_value();
}

const Variable& variable_of(const Description& description, const Field& field) {
    return *std::ranges::find(description.variables, field.name, &Variable::name);
}

// 200000 as 2e5.
std::string short_form(const std::string& number) {
    const size_t zeros = number.size() - 1 - std::min(number.find_last_not_of('0'), number.size() - 1);
    return zeros < 4 || contains(number, ".") ? number : fmt::format("{}e{}", number.substr(0, number.size() - zeros), zeros);
}

// Whether the name stands in the rule.
bool speaks_of(const std::string& rule, const Field& field) {
    return std::ranges::any_of(tokens_of(rule), [&](const Token& token) { return token.joined_name() == field.name; });
}

}  // namespace

Proposal::Proposal(const Arrangement& arrangement, Words samples)
    : fields(arrangement.fields), format_(arrangement.format), samples_(std::move(samples)), own_(fields.size()) {
    for (Field& field : fields) {
        const bool counts = std::ranges::any_of(fields, [&](const Field& other) {
            return speaks_of(other.count, field) || speaks_of(other.rows, field);
        });
        field.is_text = !counts && ((field.is_text && !field.is_array) || field.has_blanks || !std::ranges::all_of(field.values, is_number));
        int& decimals = own(field).decimals;
        for (const std::string& value : field.is_text ? Words{} : field.values)
            decimals = std::clamp(static_cast<int>(value.size() - std::min(value.find('.'), value.size())) - 1, decimals, MOST_DECIMALS);
        own(field).high = fmt::format("9e{}", WIDEST_POWER - decimals);
        own(field).low = "-" + own(field).high;
        if (counts) own(field) = {own(field).low, std::to_string(LONGEST)};
        if (field.is_text) spell(field, std::string(ANY_LETTER));
    }
}

std::string Proposal::text() const {
    Words rules = rules_;
    for (size_t i = 0; i < fields.size(); ++i) {
        const auto& [low, high, letters, length, decimals, is_numeral] = own_[i];
        const std::string& name = fields[i].name;
        const std::string span = !length.empty() ? length : low == high ? low : low + ".." + high;
        if (decimals > 0) rules.push_back(fmt::format("real({},{})", name, decimals));
        if (is_numeral)
            rules.push_back(fmt::format("{}=[1-9][0-9]{{{}}}", name, length));
        else if (!letters.empty())
            rules.push_back(fmt::format("{}=[{}]{}", name, letters, span == "1" ? "" : '{' + span + '}'));
        else if (!low.empty() || !high.empty())
            rules.push_back((low.empty() ? "" : low + "<=") + name + (high.empty() ? "" : "<=" + high));
    }
    return format_ + (rules.empty() ? "" : " | " + joined(rules, "; "));
}

std::optional<Description> Proposal::described() const {
    std::optional<Description> description;
    failure_of([&] { description = parse_description(text()); });
    return description;
}

bool Proposal::holds() const {
    const std::optional<Description> description = described();
    return description && std::ranges::none_of(samples_, [&](auto& sample) { return fault_in(sample, *description).has_value(); });
}

// Such as "positive" after "2 <= n".
bool Proposal::adds_nothing(const std::string& rule) const {
    return std::ranges::any_of(fields, [&](const Field& field) {
        if (rule == "len(" + field.name + ")=" + own(field).length) return true;
        const auto description = rule == "0<=" + field.name || rule == "1<=" + field.name ? described() : std::nullopt;
        return description && variable_of(*description, field).range.low >= (variable_of(*description, field).is_size ? 1 : rule[0] - '0');
    });
}

bool Proposal::propose(const std::string& rule) {
    if (contains(rules_, rule) || adds_nothing(rule)) return true;
    const std::vector<Own> before = own_;
    rules_.push_back(rule);
    const std::string_view shape = std::string_view(rule).substr(0, rule.find('('));
    for (const Field& field : fields) {
        const bool is_index = field.is_in_list && speaks_of(rule, field) && is_one_of(shape, {"perm", "tree", "simple", "connected"});
        if (is_index) own(field).low = contains(field.values, "0") ? "0" : "";
        if (const std::string start = "len(" + field.name + ")="; rule.starts_with(start) && own(field).length.empty()) {
            own(field).length = rule.substr(start.size());
            rules_.pop_back();
        }
    }
    if (holds()) return true;
    std::erase(rules_, rule);
    own_ = before;
    return false;
}

bool Proposal::spell(Field& field, const std::string& letters) {
    const Own before = own(field);
    own(field) = {"1", std::to_string(LONGEST), letters + (field.has_blanks ? " " : ""), before.length};
    if (letters != ANY_LETTER && !holds()) {
        own(field) = before;
        return false;
    }
    return field.is_text = true;
}

bool Proposal::spell_as_number(Field& field, int most_digits) {
    const Own before = std::exchange(own(field), {"", "", "0-9", fmt::format("0..{}", most_digits - 1), 0, true});
    if (!holds()) own(field) = {"1", std::to_string(most_digits), "0-9"};  // A sample has 0.
    if (holds()) return field.is_text = true;
    own(field) = before;
    return false;
}

bool Proposal::is_bounded(const Field& field) const {
    const std::optional<Description> description = described();
    return description && variable_of(*description, field).range.high < (own(field).high == std::to_string(LONGEST) ? LONGEST / 2 : INT64_MAX / 4 * 3);
}

// Letters and digits of which the samples have more than a few stand for their whole class.
void Proposal::guess_letters(Field& field, Words& guesses) {
    const std::string all = joined(field.values, "");
    std::set<char> seen(all.begin(), all.end());
    seen.erase(' ');
    std::string letters = seen.empty() ? "a-z" : "";
    const bool has_few = seen.size() <= FEW_LETTERS && all.size() >= 2 * seen.size();
    for (const std::string_view range : {"a-z", "A-Z", "0-9"}) {
        if (!has_few && std::erase_if(seen, [&](char c) { return range[0] <= c && c <= range[2]; }) > 0) letters += range;
    }
    for (const char c : seen) letters += contains("]-\\", {&c, 1}) ? std::string{'\\', c} : std::string{c};
    own(field).letters = letters + (field.has_blanks ? " " : "");
    guesses.push_back(fmt::format("{} has the letters [{}], since none were stated", field.name, letters));
}

// From 1 to a power of 10, unless the samples go further. A list of only tiny values likely tells kinds apart.
void Proposal::guess_bound(Field& field, bool is_low, Words& guesses) {
    const std::optional<Description> description = described();
    if (!description || (!is_low && is_bounded(field))) return;
    const Variable& variable = variable_of(*description, field);
    const auto says_0 = [&](const std::string& rule) { return speaks_of(rule, field) && (rule.starts_with("0<") || contains(rule, "-1<=")); };
    const bool may_be_empty = variable.is_size && variable.range.low == 0 && std::ranges::none_of(rules_, says_0);
    if (is_low && variable.range.low > INT64_MIN / 4 * 3 && !may_be_empty) return;
    double least = 1, seen = 0, most = std::max<double>(variable.is_size ? GUESSED_SIZE : GUESSED_VALUE, variable.range.low / std::pow(10, variable.decimals));
    for (const std::string& word : field.values) {
        const double value = field.is_text ? static_cast<double>(word.size()) : parse_number<double>(word).value_or(1);
        least = std::min(least, value), seen = std::max(seen, std::abs(value));
    }
    const bool is_code = !variable.is_size && field.is_in_list && seen <= MOST_KINDS && seen >= 1 && field.values.size() > MOST_KINDS;
    const std::string round = short_form(fmt::format("{:.0f}", is_code ? seen : std::pow(10, std::min<double>(std::ceil(std::log10(std::max(most, seen))), WIDEST_POWER))));
    std::string& bound = is_low ? own(field).low : own(field).high;
    const std::string before = bound;
    for (const std::string& guess : !is_low ? Words{round} : least < 0 ? Words{"-" + round} : Words{"1", "0", "-" + round}) {
        bound = guess;
        if (holds()) break;
        bound = before;
    }
    const std::string what = field.is_text ? "len(" + field.name + ")" : field.name;
    guesses.push_back(fmt::format("{}, since no such bound was read", is_low ? bound + "<=" + what : what + "<=" + bound));
}

std::vector<std::pair<int64_t, int64_t>> Proposal::ranges() const {
    std::vector<std::pair<int64_t, int64_t>> all;
    for (const Variable& variable : described().value_or(Description{}).variables) all.emplace_back(variable.range.low, variable.range.high);
    return all;
}

std::string Proposal::finish(Words& guesses) {
    for (Field& field : fields) {
        if (own(field).letters.starts_with(ANY_LETTER)) guess_letters(field, guesses);
        if (const int decimals = own(field).decimals; decimals > 0)
            guesses.push_back(fmt::format("{} has {}, as in the samples", field.name, counted(decimals, "decimal")));
    }
    const std::vector<Own> open = own_;
    for (const bool is_low : {true, false}) {
        for (Field& field : fields) guess_bound(field, is_low, guesses);
    }
    // The bounds that stayed open become what the rules imply, and go if the description's defaults do as well.
    const std::optional<Description> description = described();
    const auto implied = ranges();
    for (size_t i = 0; i < fields.size() && description; ++i) {
        const Variable& variable = variable_of(*description, fields[i]);
        for (const auto end : {&Own::low, &Own::high}) {
            if (own_[i].*end != open[i].*end) continue;
            own_[i].*end = "";
            if (fields[i].is_text || ranges() != implied)
                own_[i].*end = short_form(number_text(variable, end == &Own::low ? variable.range.low : variable.range.high));
        }
    }
    std::erase_if(rules_, [&](const std::string& rule) {  // A string's own bounds now say this.
        return contains(rule, "len(") && !contains(rule, "sum(") &&
               std::ranges::count_if(fields, [&](const Field& field) { return speaks_of(rule, field); }) == 1;
    });
    return text();
}

}  // namespace judge::statement
