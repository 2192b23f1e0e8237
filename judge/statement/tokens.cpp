#include "statement/tokens.hpp"

#include <set>

#include "support/error.hpp"

namespace judge::statement {
namespace {

constexpr size_t LONGEST_SENTENCE = 2000, LONGEST_FORMULA = 60;

bool is_whole(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }
bool is_function(const Token& token) { return is_one_of(token.key, {"min", "max", "gcd", "abs"}); }

// ---- Text becomes tokens ----

size_t length_of_run(std::string_view text, bool (*belongs)(int), size_t from = 0) {
    return std::find_if_not(text.begin() + from, text.end(), belongs) - text.begin();
}

// Each of these takes its token from the start of the text.

Token take_number(std::string_view& text) {
    size_t end = length_of_run(text, is_digit);
    const auto has_group = [&] {  // As in 200,000. But "a <= 100,100 <= b" has none.
        if (end + 3 >= text.size() || !contains(", ", text.substr(end, 1))) return false;
        if (length_of_run(text, is_digit, end + 1) != end + 4) return false;
        return text[end + 1] == '0' || !trimmed(text.substr(end + 4, 3)).starts_with('<');
    };
    for (const bool is_short = end <= 3 && text[0] != '0'; is_short && has_group();) end += 4;
    for (const std::string_view sign : {".", "e", "e-", "E-"}) {
        const size_t digits = end + sign.size();
        if (text.substr(end).starts_with(sign) && digits < text.size() && is_digit(text[digits]))
            end = length_of_run(text, is_digit, digits);
    }
    const std::string digits = replaced(text.substr(0, end), {{",", ""}, {" ", ""}});
    text.remove_prefix(end);
    return {Token::number, digits};
}

Token take_word(std::string_view& text) {
    const size_t letters = length_of_run(text, is_letter);
    Token token{Token::word, std::string(text.substr(0, letters))};
    text.remove_prefix(letters);
    size_t end = 0;
    if (text.starts_with("_{") || text.starts_with("_(")) {
        end = std::min(text.find(text[1] == '{' ? '}' : ')'), text.size() - 1) + 1;
    } else if (text.starts_with('[')) {
        while (text.substr(end).starts_with('[')) end = std::min(text.find(']', end), text.size() - 1) + 1;
        if (contains(text.substr(0, end), "<")) end = 0;
    } else if (letters == 1 && text.size() > 2 && text[0] == '(' && text[2] == ')') {
        end = 3;
    } else if (text.size() > 1 && text[0] == '_') {
        end = is_digit(text[1]) ? length_of_run(text, is_digit, 1) : text.starts_with("_ij") ? 3 : 2;
    } else if (letters <= 3) {
        end = length_of_run(text, is_digit);
    }
    token.index = replaced(text.substr(0, end), {{"][", ","}, {"_", ""}, {" ", ""}});
    std::erase_if(token.index, [](char c) { return contains("{}()[]", {&c, 1}); });
    text.remove_prefix(end);

    // "i-th", "x-axis" and "it's" are one word each, and "non-empty" is two.
    const size_t tail = text.empty() ? 0 : length_of_run(text, is_letter, 1);
    if (text.starts_with('-') && tail > 2 && letters > 1 && end == 0) {
        text.remove_prefix(1);
    } else if (text.starts_with('-') ? tail > 2 && (end == 0 || text.starts_with("-th"))
                                     : text.starts_with('\'') && tail > 1) {
        token = {Token::word, token.text + std::string(text.substr(0, tail))};
        text.remove_prefix(tail);
    }
    return token;
}

Token take_sign(std::string_view& text) {
    const auto take = [&](size_t length) { return std::string(std::exchange(text, text.substr(length)), 0, length); };
    if (text.size() > 2 && contains("\"'`", text.substr(0, 1)) && text[2] == text[0])
        return {Token::letter, take(3).substr(1, 1)};
    if (text.starts_with("..")) {
        take(std::min(text.find_first_not_of('.'), text.size()));
        return {Token::sign, "..."};
    }
    if (is_one_of(text.substr(0, 2), {"<=", ">=", "!="})) return {Token::sign, take(2)};
    const size_t length = std::find_if_not(text.begin() + 1, text.end(), is_utf8_continuation) - text.begin();
    return {length > 1 ? Token::word : Token::sign, take(length)};
}

// ---- What the tokens are ----

// 10^5, 10^{5} and 2*10^5 each become one number.
void join_powers(Tokens& tokens) {
    for (size_t i = tokens.size(); i-- > 0;) {
        const auto key = [&](size_t at) { return at < tokens.size() ? tokens[at].key : ""; };
        const auto join = [&](size_t last, const std::string& text) {
            tokens[i].key = tokens[i].text = text;
            tokens.erase(tokens.begin() + std::ptrdiff_t(i) + 1, tokens.begin() + std::ptrdiff_t(last) + 1);
        };
        if (key(i) == "10" && key(i + 1) == "^") {
            const size_t brackets = is_one_of(key(i + 2), {"{", "("}) ? 1 : 0;
            const std::string minus = key(i + 2 + brackets) == "-" ? "-" : "";
            const size_t power = i + 2 + brackets + minus.size();
            const std::optional<double> value = parse_number<double>(key(power));
            if (value && (brackets == 0 || is_one_of(key(power + 1), {"}", ")"})))
                join(power + brackets, fmt::format("1e{}{:g}", minus, *value));
        }
        if (tokens[i].kind == Token::number && key(i + 1) == "*" && key(i + 2).starts_with("1e") &&
            !contains(key(i), "e") && key(i - 1) != "^")
            join(i + 2, key(i) + key(i + 2).substr(1));
    }
}

// Whether the word is compared with something, as w and len are in "1 <= w, len <= 9".
bool is_compared(const Tokens& tokens, size_t at) {
    size_t first = at, last = at;
    while (first > 1 && tokens[first - 1].is(",") && tokens[first - 2].text.size() <= 4) first -= 2;
    while (last + 2 < tokens.size() && tokens[last + 1].is(",") && tokens[last + 2].text.size() <= 4) last += 2;
    const bool before = first > 0 && tokens[first - 1].compares();
    const bool after = last + 1 < tokens.size() && tokens[last + 1].compares();
    return (before && after) || (tokens[at].text.size() <= 3 && ((before && first == at) || (after && last == at)));
}

// "a" is an article before any other word.
bool may_follow_a_name(const Token& next) {
    return next.kind == Token::sign || (next.kind == Token::word && !is_letter(next.text[0])) ||
           next.text.size() == 1 ||
           is_one_of(next.key, {"and", "or", "is", "are", "of", "in", "to", "with", "which", "denoting", "denote",
                                "consisting", "consist", "contain", "doe", "has", "will", "where", "separated"});
}

// A page that lost its subscripts has ai for a_i, and "a1, ..., an".
void mark_names(Tokens& tokens, const std::set<std::string>& compared, std::set<std::string>& indexed) {
    bool is_after_dots = false;
    for (size_t i = 0; i < tokens.size(); ++i) {
        Token& token = tokens[i];
        is_after_dots = is_after_dots || token.is("...");
        if (token.kind != Token::word || !is_letter(token.text[0]) || is_function(token) || token.is("sum")) continue;
        const std::string text = token.text, head = text.substr(0, 1), tail = text.substr(1);
        const bool is_prose = i + 1 < tokens.size() && !may_follow_a_name(tokens[i + 1]);
        const bool ends_list = text.size() == 2 && indexed.contains(head) &&
                               ((is_after_dots && !is_prose && tail != "s") || compared.contains(text) ||
                                std::ranges::all_of(tokens, [](auto& one) { return one.text.size() <= 3; }));
        if (token.index.empty() && (is_one_of(tail, {"i", "j", "ij"}) || ends_list))
            token.text = head, token.index = tail;
        if (!token.index.empty()) indexed.insert(token.text);
        if (!token.index.empty() || (text.size() == 1 ? !(is_prose && is_one_of(text, {"a", "A", "I"}))
                                                      : compared.contains(text)))
            token.kind = Token::name;
    }
}

// "a_1 + a_2 + ... + a_n" becomes one name.
void join_sums(Tokens& tokens) {
    for (auto first = tokens.begin(); first != tokens.end(); ++first) {
        const auto end = std::find_if(first, tokens.end(), [&](const Token& token) {
            return token.text != first->text && !token.is("+") && !token.is("...");
        });
        if (first->index.empty() || std::none_of(first, end, [](auto& token) { return token.is("..."); }) || !first[1].is("+")) continue;
        first->index = "+";
        tokens.erase(first + 1, end);
    }
}

size_t length_of_sentence(std::string_view line) {
    for (size_t i = 1; i + 2 < std::min(line.size(), LONGEST_SENTENCE); ++i) {
        const char next = line[i + (line[i + 1] == ' ' ? 2 : 1)];
        const bool is_capital = is_letter(next) && to_lower(next) != next;
        if (line[i] == '.' && line[i - 1] != '.' && (is_capital || (line[i + 1] == ' ' && (next & 0x80) != 0))) return i + 1;
    }
    size_t end = std::min(line.size(), LONGEST_SENTENCE);
    while (end < line.size() && is_utf8_continuation(line[end])) ++end;
    return end;
}

// As in 2n and n(n-1).
bool is_product(const Token& left, const Token& right) {
    const bool ends = left.kind == Token::number || left.kind == Token::name || left.is(")");
    if (is_one_of(left.key, {"2", "3"}) && right.kind == Token::name && right.index.empty()) return true;
    return ends && !right.is_spaced && (right.is("(") || (right.kind == Token::name && left.kind != Token::name));
}

}  // namespace

std::string Token::joined_name() const {
    const std::string own = replaced(index, ",", "");
    return is_any_item() || own.find_first_of("+-^|") != std::string::npos ? text : text + own;
}

Tokens tokens_of(std::string_view text) {
    Tokens tokens;
    for (bool is_spaced = true; !trimmed(text).empty(); is_spaced = !text.empty() && is_space(text[0])) {
        text.remove_prefix(length_of_run(text, is_space));
        Token token = is_digit(text[0]) ? take_number(text) : is_letter(text[0]) ? take_word(text) : take_sign(text);
        token.key = token.kind == Token::letter ? "'" + token.text + "'" : lowered(token.text + token.index);
        if (token.key.size() > 3 && token.key.ends_with('s')) token.key.pop_back();
        token.is_spaced = is_spaced;
        tokens.push_back(std::move(token));
    }
    return tokens;
}

Sentences sentences_of(std::string_view text) {
    Sentences sentences;
    std::set<std::string> compared, indexed;
    for (std::string_view line : split(text, '\n')) {
        while (!(line = trimmed(line)).empty()) {
            const std::string_view own = line.substr(0, length_of_sentence(line));
            Tokens& tokens = sentences.emplace_back(Sentence{std::string(own), tokens_of(own)}).tokens;
            join_powers(tokens);
            for (size_t i = 0; i < tokens.size(); ++i) {
                if (tokens[i].kind == Token::word && is_compared(tokens, i) && !is_one_of(tokens[i].key, {"is", "are", "be", "and", "or", "if", "the", "not", "for", "all", "of", "to", "in", "so"})) compared.insert(tokens[i].text);
            }
            line.remove_prefix(own.size());
        }
    }
    for (Sentence& sentence : sentences) {
mark_names(sentence.tokens, compared, indexed);
join_sums(sentence.tokens);
}
    return sentences;
}

Words raise_lost_powers(Sentences& sentences, bool has_powers) {
    Words changes;
    for (Sentence& sentence : sentences) {
        for (Token& token : sentence.tokens) {
            if (token.kind != Token::number || !is_whole(token.text) || token.text.size() < 3) continue;
            if (has_powers && (&token == sentence.tokens.data() || !(&token)[-1].is("*"))) continue;
            const std::string power = token.text.substr(2);
            const int value = power[0] == '0' ? 0 : parse_number<int>(power).value_or(0);
            const bool is_of_ten = token.text.starts_with("10") && value > 1 && (value <= 18 || value == 100);
            if (!is_of_ten && !is_one_of(token.text, {"230", "231", "232", "260", "263"})) continue;
            const std::string change = token.text + " as " + (is_of_ten ? "10^" + power : "2^" + token.text.substr(1));
            if (!contains(changes, change)) changes.push_back(change);
            token.key = token.text = is_of_ten ? "1e" + power : "2^" + token.text.substr(1);
        }
        join_powers(sentence.tokens);
    }
    return changes;
}

size_t formula_length(Phrase tokens) {
    size_t length = 0;
    std::string open;  // A bar, a bracket, or the f of a function's bracket.
    bool wants_operand = true;
    for (size_t i = 0; i < std::min(tokens.size(), LONGEST_FORMULA); ++i) {
        const Token& token = tokens[i];
        const char inner = open.empty() ? ' ' : open.back();
        if (wants_operand || is_product(tokens[i - 1], token)) {
            wants_operand = token.kind != Token::number && token.kind != Token::name;
            if (is_one_of(token.key, {"(", "{", "|"})) {
                open += token.is("|") ? '|' : i > 0 && is_function(tokens[i - 1]) ? 'f' : '(';
            } else if (wants_operand && !token.is("-") && !is_function(token)) {
                break;
            }
        } else if (inner == '|' ? token.is("|") : inner != ' ' && is_one_of(token.key, {")", "}"})) {
            open.pop_back();
        } else if (is_one_of(token.key, {"+", "-", "*", "/", "^"}) || (token.is(",") && inner == 'f')) {
            wants_operand = true;
        } else {
            break;
        }
        if (!wants_operand && open.empty()) length = i + 1;
    }
    return length;
}

std::string spelled(Phrase formula, const std::function<std::string(const Token&)>& name_of) {
    std::string text;
    for (size_t i = 0; i < formula.size(); ++i) {
        const Token& token = formula[i];
        if (i > 0 && is_product(formula[i - 1], token)) text += '*';
        text += token.kind == Token::name ? name_of(token) : token.is("{") ? "(" : token.is("}") ? ")" : token.key;
    }
    return text;
}

}  // namespace judge::statement
