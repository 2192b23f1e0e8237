#include "statement/rules.hpp"

#include <deque>
#include <map>

#include "statement/chains.hpp"
#include "statement/phrases.hpp"

namespace judge::statement {
namespace {

constexpr size_t MOST_SENTENCES = 150;
constexpr int LARGEST_POWER = 18;

using Fields = std::vector<Field*>;

std::string names_of(const Fields& fields) {
    Words names;
    for (const Field* field : fields) names.push_back(field->name);
    return joined(names, ",");
}

// One sentence, and which of its tokens became rules.
struct Reading {
    const Sentence& sentence;
    size_t position;  // Among the sentences of the input section. All others come after those.
    bool is_constraint = false;
    std::vector<bool> used = std::vector<bool>(sentence.tokens.size());

    void use(size_t begin, size_t end) { std::fill(used.begin() + std::ptrdiff_t(begin), used.begin() + std::ptrdiff_t(end), true); }
    bool uses_any(size_t begin, size_t end) const { return std::count(used.begin() + std::ptrdiff_t(begin), used.begin() + std::ptrdiff_t(end), true) > 0; }
    bool is_conditional(size_t at) const { return mentions("condition", Phrase(sentence.tokens).first(at)); }
};

class RuleReader {
public:
    RuleReader(const Prose& prose, Proposal& proposal) : proposal_(proposal), input_size_(prose.input.size()) {
        for (const Sentences* part : {&prose.input, &prose.constraints, &prose.legend}) {
            for (const Sentence& sentence : std::span(*part).first(std::min(part->size(), MOST_SENTENCES))) {
                const size_t position = part == &prose.input ? &sentence - part->data() : input_size_;
                if (mentions("some_tests", sentence.tokens)) continue;
                (part == &prose.legend ? legend_ : readings_).push_back({sentence, position, part == &prose.constraints});
            }
        }
    }

    Words run(Words& guesses) {
        read_letters();
        for (Field& field : proposal_.fields) {
            if (field.is_text && !field.is_array && !field.count.empty()) proposal_.propose("len(" + field.name + ")=" + field.count);
        }
        for (const Reading& reading : readings_) {
            for (const Match& match : matches_in("named_length", reading.sentence.tokens)) {
                const Fields strings = strings_of(reading, match.begin);
                if (!strings.empty()) lengths_[match.slot("x")[0].text] = "len(" + strings[0]->name + ')';
            }
        }
        for (Reading& reading : readings_) read_chains(reading, false);
        for (Reading& reading : readings_) read_phrases(reading);
        for (Reading& reading : legend_) read_chains(reading, true);
        guess_lengths(guesses);
        guess_tree(guesses);
        Words unread;
        for (const Reading& reading : readings_) {
            if (is_unread(reading)) unread.push_back(reading.sentence.text);
        }
        return unread;
    }

private:
    // ---- What a name or a phrase speaks of ----

    // Several, if x_i stands for x_1 and x_2, or if the statement uses one name twice.
    Fields named(const Token& token, const Reading& reading) const {
        const auto all_with = [&](auto is_meant) {
            Fields found;
            for (Field& field : proposal_.fields) {
                if (!field.written.text.empty() && is_meant(field.written)) found.push_back(&field);
            }
            return found;
        };
        Fields found = all_with([&](const Token& own) { return own.joined_name() == token.joined_name(); });
        const auto is_unlike = [&](const Field* field) { return field->written.is_any_item() != token.is_any_item(); };
        if (!std::ranges::all_of(found, is_unlike)) std::erase_if(found, is_unlike);
        while (found.size() > 1 && reading.position < input_size_)
            found.erase(found[1]->sentence <= reading.position ? found.begin() : found.end() - 1);
        if (found.empty()) found = all_with([&](const Token& own) { return own.text == token.text && (own.is_any_item() || (!token.index.empty() && !is_digit(token.index[0]))); });
        if (found.empty()) found = all_with([&](const Token& own) { return lowered(own.joined_name()) == lowered(token.joined_name()); });
        return found;
    }

    // The values that were introduced nearest to a place, among those that `fit`.
    template <class Fits>
    Fields nearest(const Reading& reading, size_t at, Fits fits) const {
        const auto distance = [&](const Field& field) {
            return std::tuple(field.sentence > reading.position, std::abs(int(field.sentence) - int(reading.position)),
                              field.sentence == reading.position ? std::abs(int(field.token) - int(at)) : -int(field.token));
        };
        const Field* best = nullptr;
        for (const Field& field : proposal_.fields) {
            if (fits(field) && (best == nullptr || distance(field) < distance(*best))) best = &field;
        }
        Fields group;
        for (Field& field : proposal_.fields) {
            if (best != nullptr && fits(field) && field.group == best->group && field.line == best->line) group.push_back(&field);
        }
        return group;
    }

    // The i of "p_i < i", where the list may start at p_2.
    std::string position_in(const Reading& reading) const {
        for (const Token& token : reading.sentence.tokens) {
            const Fields fields = token.is_any_item() ? named(token, reading) : Fields{};
            if (!fields.empty() && fields[0]->first_index != 1) return fmt::format("(#{:+})", fields[0]->first_index - 1);
        }
        return "#";
    }

    // In the `nth` meaning of each name that has several. Empty if a name is unknown.
    std::string formula_of(Phrase formula, const Reading& reading, size_t nth = 0) const {
        bool is_known = true;
        std::string text = spelled(formula, [&](const Token& token) -> std::string {
            const Fields fields = named(token, reading);
            if (fields.empty() && lengths_.contains(token.text)) return lengths_.at(token.text);
            is_known = is_known && (!fields.empty() || token.is("i"));
            if (fields.empty()) return position_in(reading);
            const Field& field = *fields[std::min(nth, fields.size() - 1)];
            is_known = is_known && (!field.is_text || (&token != formula.data() && (&token)[-1].is("|")));
            if (token.index == "+") return "sum(" + field.name + ')';
            if (field.is_in_list && is_one_of(token.index, {"i-1", "j-1"})) return field.name + "[#-1]";
            if (field.is_in_list && field.name == token.text && !token.index.empty() && !contains(token.index, ",") && !contains("ijk", token.index.substr(0, 1)))
                return field.name + '[' + (token.index == "0" ? "1" : token.index) + ']';
            return field.name;
        });
        for (const Field& field : proposal_.fields) {
            const std::string bars = '|' + field.name + '|';
            text = field.is_text ? replaced(text, bars, "len(" + field.name + ")") : field.is_array && text == bars && formula[1].index.empty() ? "" : text;
        }
        return is_known ? text : "";
    }

    // ---- Letters ----

    // Strings that the sentence names, or else introduces, or else last introduced.
    Fields strings_of(const Reading& reading, size_t at) const {
        Fields found;
        for (const Match& match : matches_in("spelt", reading.sentence.tokens)) {
            for (const Token& name : match.slot("x")) append(found, named(name, reading));
        }
        return found.empty() ? nearest(reading, at, [](const Field& field) { return field.is_text; }) : found;
    }

    // A list of single letters says more than "lowercase letters" before it.
    static Words alphabets_in(const std::vector<Match>& matches) {
        std::string classes, singles;
        const auto says = [&](std::string_view meaning) { return std::ranges::count(matches, meaning, &Match::meaning) > 0; };
        for (const Match& match : matches) {
            if (match.meaning == "A-Za-z" ? says("a-z") || says("A-Z") || says("a-zA-Z") : match.meaning == "0-9" && says("01")) continue;
            Tokens letters = match.slot("c");
            append(letters, match.slot("q"));
            const bool is_range = match.meaning == "range";
            std::string own = is_range || match.meaning == "each" ? "" : match.meaning;
            for (const Token& letter : letters)
                own += (is_range && !own.empty() ? "-" : contains("]-\\", letter.text) ? "\\" : "") + letter.text;
            std::string& all = match.meaning == "each" ? singles : classes;
            if (!contains(all, own)) all += own;
        }
        const auto is_in_class = [&](char c) { return is_digit(c) ? contains(classes, "0-9") : is_letter(c) && contains(lowered(classes), "a-z"); };
        const bool narrows = singles.size() > 1 && std::ranges::all_of(singles, is_in_class);
        return narrows ? Words{singles, classes} : Words{classes + singles};
    }

    void read_letters() {
        struct Said {
            Reading& reading;
            std::vector<Match> matches;
            Fields strings;
        };
        std::vector<Said> all;
        for (auto* readings : {&readings_, &legend_}) {
            for (Reading& reading : *readings) {
                for (const Match& match : readings == &legend_ ? std::vector<Match>{} : matches_in("string", reading.sentence.tokens)) {
                    for (const Token& name : match.slot("x")) {
                        for (Field* field : named(name, reading)) field->is_text || field->is_array || proposal_.spell(*field, "!-~");
                    }
                }
                std::vector<Match> matches = matches_in("letters", reading.sentence.tokens);
                if (!matches.empty()) all.push_back({reading, matches, readings == &legend_ ? Fields{} : strings_of(reading, matches[0].begin)});
            }
        }
        for (Field& field : proposal_.fields) {
            if (!field.is_text) continue;
            std::vector<Match> own;
            for (const Said& said : all) append(own, contains(said.strings, &field) ? said.matches : std::vector<Match>{});
            const auto spells = [&](const std::vector<Match>& matches) {
                return !matches.empty() && std::ranges::any_of(alphabets_in(matches), [&](auto& letters) { return proposal_.spell(field, letters); });
            };
            const bool has_own = spells(own);
            for (Said& said : all) {
                if (has_own ? !contains(said.strings, &field) : !spells(said.matches)) continue;
                for (const Match& match : said.matches) said.reading.use(match.begin, match.end);
                if (!has_own) break;
            }
        }
    }

    // ---- Inequalities ----

    // "a_1 < ... < a_n" and "a_i != a_j" are shapes of the list. Each such pair of sides becomes one.
    bool read_order(Chain& chain, const Reading& reading) {
        bool holds = true;
        for (size_t i = chain.signs.size(); i-- > 0;) {
            const Phrase left = chain.sides[i].back(), right = chain.sides[i + 1][0];
            const Fields fields = named(left[0], reading);
            if (left.size() > 1 || left[0].index.empty() || left[0].text != right[0].text || fields.empty() || !fields[0]->is_in_list || fields != named(right[0], reading) || chain.signs[i] == "=")
                continue;
            const std::string& sign = chain.signs[i];
            const std::string later = right[0].index + (right.size() == 3 ? right[1].key : "");
            if (right.size() > 1 && (right.size() != 3 || !right[2].is("1") || later.size() != 2)) continue;
            if (sign == "!=" && contains(later + left[0].index, "1") && left[0].is_any_item()) {
                holds &= proposal_.propose(fmt::format("{0}!={0}[#-1]", fields[0]->name));
                chain.signs.clear();
                return holds;
            }
            const bool is_backwards = contains(left[0].index, "+") || later.starts_with("i-");
            const std::string order = sign == "!=" ? "" : (sign[0] == '<') != is_backwards ? "sorted" : "descending";
            holds &= proposal_.propose(std::string(trimmed(order + (sign.size() == 1 || sign == "!=" ? " distinct(" : "("))) + fields[0]->name + ')');
            any_item_.push_back({Token::name, left[0].text, "i"});
            chain.sides[i].back() = Phrase(&any_item_.back(), 1);
            chain.sides.erase(chain.sides.begin() + std::ptrdiff_t(i) + 1);
            chain.signs.erase(chain.signs.begin() + std::ptrdiff_t(i));
        }
        return holds;
    }

    // A number past 64 bits is a string of digits.
    bool read_huge_bound(const Chain& chain, const Reading& reading) {
        const std::string& top = chain.sides.back()[0][0].text;
        const int power = top.starts_with("1e") ? parse_number<int>(top.substr(2)).value_or(0) : 0;
        if (power <= LARGEST_POWER || chain.signs.back()[0] != '<') return false;
        bool is_read = false;
        for (const auto& side : chain.sides) {
            for (const Phrase formula : side) {
                for (Field* field : named(formula[0], reading)) is_read |= proposal_.spell_as_number(*field, power);
            }
        }
        return is_read;
    }

    // If the whole does not hold, its links may.
    bool read_chain(Chain chain, const Reading& reading) {
        bool holds = read_order(chain, reading);
        if (chain.signs.empty() || read_huge_bound(chain, reading)) return holds;
        size_t meanings = 1;
        for (auto& side : chain.sides) {
            for (size_t i = 0; i < side.size(); ++i) {
                meanings = std::max(meanings, named(side[i][0], reading).size());
                const Fields fields = named(side[i][0], reading);
                if (i == 0 || side[i][0].text != side[0][0].text || fields.empty() || !fields[0]->is_in_list || fields[0]->name != side[0][0].text) continue;
                side = {Phrase(&any_item_.emplace_back(Token{Token::name, side[0][0].text, "i"}), 1)};  // a_1, ..., a_n
            }
        }
        for (size_t nth = 0; nth < meanings; ++nth) {
            Words sides;
            for (const auto& side : chain.sides) {
                Words formulas;
                for (const Phrase formula : side) formulas.push_back(formula_of(formula, reading, nth));
                holds = std::erase(formulas, "") == 0 && holds;
                sides.push_back(joined(formulas, ","));
            }
            std::string rule = sides[0];
            for (size_t i = 1; i < sides.size(); ++i) rule += chain.signs[i - 1] + sides[i];
            if (proposal_.propose(rule)) continue;
            holds = false;
            for (size_t i = 1; i < sides.size() && sides.size() > 2; ++i) proposal_.propose(sides[i - 1] + chain.signs[i - 1] + sides[i]);
        }
        return holds;
    }

    void read_chains(Reading& reading, bool is_legend) {
        const Tokens& tokens = reading.sentence.tokens;
        for (const Chain& chain : chains_in(tokens)) {
            const Phrase whole = Phrase(tokens).subspan(chain.begin, chain.end - chain.begin);
            const auto is_subject = [&](auto is_one) {
                return std::ranges::any_of(chain.sides, [&](auto& side) { return side[0].size() == 1 && is_one(side[0][0]); });
            };
            const auto is_open = [&](const Token& token) {
                const Fields fields = named(token, reading);
                return !fields.empty() && !proposal_.is_bounded(*fields[0]);
            };
            const bool is_on_position = is_subject([&](auto& token) { return token.is_position() && named(token, reading).empty(); }) &&
                                        std::ranges::all_of(whole, [](auto& token) { return token.index.empty(); });
            const bool is_equation = chain.signs[0] == "=";
            const bool is_explained = is_equation && !reading.is_constraint && !mentions("promise", tokens) && !(chain.begin > 0 && tokens[chain.begin - 1].is("(") && chain.end < tokens.size() && tokens[chain.end].is(")") && whole[0].is("|"));
            const bool is_operand = (chain.begin > 0 && match_at("operator", tokens, chain.begin - 1)) || (chain.end + 1 < tokens.size() && match_at("operator", tokens, chain.end));
            if (is_legend && (is_equation || chain.signs.size() < 2 || !is_subject(is_open))) continue;
            const bool is_doubtful = is_operand || (chain.signs.size() == 1 && reading.is_conditional(chain.begin) && !(chain.signs[0] == "!=" && whole[0].text == whole.back().text)) || (!contains("<>", chain.signs[0].substr(0, 1)) && chain.signs.size() == 1 && mentions("choice", Phrase(tokens).first(std::min(tokens.size(), chain.end + 1)).subspan(chain.begin - std::min<size_t>(chain.begin, 1))));
            if (is_on_position || is_explained || (!is_doubtful && read_chain(chain, reading))) reading.use(chain.begin, chain.end);
        }
    }

    // ---- Phrases ----

    // The first two numbers of a repeated line, after the first earlier number that the samples allow.
    bool propose_graph(const std::string& shape, const std::string& rows = "") {
        const std::vector<Field>& fields = proposal_.fields;
        for (size_t u = 1; u + 1 < fields.size(); ++u) {
            if (!fields[u].is_in_list || fields[u].line != fields[u + 1].line || fields[u].line == fields[u - 1].line || !fields[u].rows.ends_with(rows)) continue;
            for (size_t n = 0; n < u; ++n) {
                const bool counts_rows = fields[n].name == fields[u].rows || (n + 1 < u && fields[n + 1].rows == fields[n].name && !fields[n + 1].is_in_list);
                if (!fields[n].is_in_list && !counts_rows && proposal_.propose(fmt::format("{}({},{},{})", shape, fields[n].name, fields[u].name, fields[u + 1].name))) return has_graph_ = true;
            }
            return false;
        }
        return false;
    }

    // A string with no bound may be as long as an earlier number says, or always of one length.
    void guess_lengths(Words& guesses) {
        for (const Field& text : proposal_.fields) {
            if (!text.is_text || text.values.empty() || proposal_.is_bounded(text)) continue;
            Words lengths;
            for (const Field* number = &text; number-- != proposal_.fields.data();)
                lengths.push_back(number->name);
            lengths.push_back(std::to_string(text.values[0].size()));
            const auto holds = [&](const std::string& length) {
                const auto number = std::ranges::find(proposal_.fields, length, &Field::name);
                if (number != proposal_.fields.end() ? number->is_text : length != "1" && text.values.size() == 1) return false;
                return proposal_.propose("len(" + text.name + ")=" + length);
            };
            if (const auto found = std::ranges::find_if(lengths, holds); found != lengths.end() && !is_called_length(*found))
                guesses.push_back(fmt::format("{} has the length {}, as in the samples", text.name, *found));
        }
    }

    bool is_called_length(const std::string& name) const {
        return std::ranges::any_of(readings_, [&](const Reading& reading) {
            return std::ranges::any_of(matches_in("is_length", reading.sentence.tokens), [&](const Match& match) {
                return match.slot("x").empty() ? name == "1" : match.slot("x")[0].text == name;
            });
        });
    }

    void guess_tree(Words& guesses) {
        const auto names_tree = [](const Reading& reading) { return mentions("tree", reading.sentence.tokens); };
        if (has_graph_ || !propose_graph("tree", "-1")) return;
        if (std::ranges::none_of(readings_, names_tree) && std::ranges::none_of(legend_, names_tree))
            guesses.emplace_back("the pairs form a tree, as in the samples");
    }

    bool propose_apart(const Fields& fields) {
        bool holds = fields.size() > 1;
        for (auto one = fields.begin() + 1; holds && one != fields.end(); ++one)
            holds = proposal_.propose(names_of({fields.begin(), one}) + "!=" + (*one)->name);
        return holds;
    }

    bool propose(std::string rule, const Match& match, const Reading& reading) {
        if (rule.ends_with("({graph})")) return propose_graph(rule.substr(0, rule.find('(')));
        for (const std::string slot : {"n", "m"}) rule = replaced(rule, '{' + slot + '}', formula_of(match.slot(slot), reading));
        if (const Tokens letters = match.slot("q"); !letters.empty()) rule = replaced(rule, "{q}", letters[0].text);
        const bool is_on_text = contains(rule, "len({x})") || rule.starts_with("balanced") || rule.starts_with("once");
        const bool is_on_list = (rule.ends_with("({x})") || contains(rule, "{size}")) && !is_on_text && !rule.starts_with("prime");
        Fields fields;
        for (const Token& name : match.slot("x")) {
            if (named(name, reading).empty()) return false;
            for (Field* field : named(name, reading)) append(fields, contains(fields, field) ? Fields{} : Fields{field});
        }
        if (contains(rule, "{all}")) {
            for (Field& field : proposal_.fields) {
                const bool is_meant = field.is_text == contains(rule, "len(") && (field.is_text || !proposal_.is_bounded(field));
                if (is_meant) fields.push_back(&field);
            }
            rule = replaced(rule, "{all}", "{x}");
        }
        if (!contains(rule, "{")) return proposal_.propose(rule);
        if (fields.empty()) {
            fields = nearest(reading, match.begin, [&](const Field& field) {
                return is_on_text ? field.is_text : is_on_list ? field.is_in_list : contains(rule, "{xs}") || rule == "{apart}" || !field.is_text;
            });
            // "Integers from 1 to n" may speak of anything, once the values have bounds.
            if (!is_on_text && (contains(rule, "{x}<") && !contains(match.meaning, ";"))) std::erase_if(fields, [&](const Field* field) { return proposal_.is_bounded(*field); });
        }
        if (fields.empty()) return false;
        if (rule == "{apart}" || (rule == "distinct({xs})" && !fields[0]->is_in_list)) return propose_apart(fields);
        const auto holds_for = [&](const Field* field) { return proposal_.propose(replaced(rule, {{"{x}", field->name}, {"{size}", field->is_array ? field->count : field->rows}, {"{xs}", field->is_array ? field->name : names_of(fields)}})); };
        return std::ranges::count_if(fields, holds_for) == std::ssize(fields);
    }

    void read_phrases(Reading& reading) {
        for (const Match& match : matches_in("rules", reading.sentence.tokens)) {
            const bool is_harmless = match.meaning == "nothing";
            const auto is_inequality = [&](const Token& token) { return token.compares() && token.key[0] != '=' && reading.used[&token - reading.sentence.tokens.data()]; };
            if (std::ranges::any_of(Phrase(reading.sentence.tokens).first(match.end).subspan(match.begin), is_inequality)) continue;
            if (!is_harmless && reading.is_conditional(match.begin) && !match.meaning.starts_with("distinct")) continue;
            const auto holds = [&](std::string_view rule) { return propose(std::string(trimmed(rule)), match, reading); };
            if (is_harmless || std::ranges::all_of(split(match.meaning, ';'), holds)) reading.use(match.begin, match.end);
            else refused_.push_back(&reading);
        }
    }

    // ---- What is left ----

    bool is_unread(const Reading& reading) const {
        const Tokens& tokens = reading.sentence.tokens;
        if (contains(refused_, &reading)) return true;
        for (const Match& bound : matches_in("bound", tokens)) {
            if (!reading.uses_any(bound.begin, bound.end)) return true;
        }
        if (reading.is_constraint && contains(reading.sentence.text, "=") && !reading.uses_any(0, tokens.size())) return true;
        // From a promise on, each clause has to have given a rule.
        const std::vector<Match> promises = matches_in("promise", tokens);
        size_t begin = reading.is_constraint ? 0 : promises.empty() ? tokens.size() : promises[0].end;
        for (size_t end = begin; end <= tokens.size(); ++end) {
            if (end < tokens.size() && (reading.used[end] || !is_one_of(tokens[end].key, {"and", ",", ";", "且"}))) continue;
            const auto words = std::count_if(tokens.begin() + std::ptrdiff_t(begin), tokens.begin() + std::ptrdiff_t(end), [](auto& token) { return token.kind == Token::word; });
            if (words > 1 && !reading.uses_any(begin, end)) return true;
            begin = std::min(end + 1, tokens.size());
        }
        return false;
    }

    Proposal& proposal_;
    size_t input_size_;
    std::vector<Reading> readings_, legend_;
    std::vector<const Reading*> refused_;  // One of their phrases does not hold in the samples.
    std::deque<Token> any_item_;
    std::map<std::string, std::string> lengths_;  // Names that only stand for the length of a string.
    bool has_graph_ = false;
};

}  // namespace

Words read_rules(const Prose& prose, Proposal& proposal, Words& guesses) { return RuleReader(prose, proposal).run(guesses); }

}  // namespace judge::statement
