// From a pasted page to plain text.
#include <utf8.h>

#include "statement/phrases.hpp"

namespace judge::statement {
namespace {

constexpr std::string_view ZERO_WIDTH = "\u200b";
constexpr size_t LONGEST_REPEAT = 120, WRAPPED_LINE = 50;

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

// MathJax copies 𝑛, and Chinese pages have （）.
std::string with_ascii_letters(std::string_view text) {
    constexpr char32_t FIRST_MATH = 0x1D400, LAST_MATH = 0x1D6A3, FIRST_WIDE = 0xFF01, LAST_WIDE = 0xFF5E;
    std::u32string letters = utf8::utf8to32(text);
    for (char32_t& c : letters) {
        if (c >= FIRST_WIDE && c <= LAST_WIDE) c = c - FIRST_WIDE + '!';
        if (const char32_t nth = (c - FIRST_MATH) % 52; c >= FIRST_MATH && c <= LAST_MATH)
            c = nth < 26 ? 'A' + nth : 'a' + nth - 26;
    }
    return utf8::utf32to8(letters);
}

// KaTeX gives a script a line of its own, between two blanks. A subscript has a line of no width after it.
std::string with_scripts(std::string_view text) {
    std::vector<std::string_view> lines = split(text, '\n');
    std::string result;
    for (size_t i = 0; i < lines.size(); ++i) {
        const auto line = [&](size_t ahead) { return i + ahead < lines.size() ? lines[i + ahead] : " "; };
        const bool is_low = trimmed(line(2)) == ZERO_WIDTH;
        const size_t next = is_low ? 3 : 2;
        if (!line(0).ends_with(' ') || trimmed(line(1)).empty() || contains(line(1), " ") ||
            !(is_low || line(2).starts_with(' '))) {
            (result += line(0)) += '\n';
            continue;
        }
        result += fmt::format("{}{}{{{}}}", line(0).substr(0, line(0).size() - 1), is_low ? '_' : '^', line(1));
        if (i + next < lines.size() && line(next).starts_with(' ')) lines[i + next].remove_prefix(1);
        i += next - 1;
    }
    return result;
}

// The table of signs turns \mathrm{ into \{, and \texttt{ into \"{. Here they lose their closing braces.
std::string without_commands(const std::string& text) {
    std::string result;
    Words closings;
    for (size_t i = 0; i < text.size(); ++i) {
        const std::string_view rest = std::string_view(text).substr(i);
        if (rest.starts_with("\\{") || rest.starts_with("\\\"{")) {
            result += closings.emplace_back(rest[1] == '"' ? "\"" : "");
            i += rest.find('{');
        } else if (rest[0] == '}' && !closings.empty()) {
            result += closings.back();
            closings.pop_back();
        } else if (rest[0] != '\\') {
            if (rest[0] == '{') closings.emplace_back("}");
            result += rest[0];
        }
    }
    return replaced(result, {{"}_{", ""}, {"}^{", ""}, {"}{", "}/{"}, {"\"\"", "\""}});
}

// A formula may be copied from its MathML, its TeX and its HTML in turn. Blanks and scripts differ between those.
std::string without_repeats(const std::string& text) {
    std::string bare;
    std::vector<size_t> places;
    for (size_t i = 0; i < text.size(); ++i) {
        if (!is_space(text[i]) && !contains("^_{}", {&text[i], 1})) bare += text[i], places.push_back(i);
    }
    const auto start_of = [&](size_t at) { return at < places.size() ? places[at] : text.size(); };
    const auto end_of = [&](size_t at) {
        return std::min(text.find_first_not_of('}', places[at - 1] + 1), text.size());
    };
    const auto is_edge = [&](size_t at) {
        if (at == 0 || at == bare.size()) return true;
        const char before = text[places[at] - 1];
        return !contains("^_{", {&before, 1}) && (!is_alphanumeric(before) || !is_alphanumeric(bare[at]));
    };
    const auto copies_at = [&](size_t at, size_t length) {
        size_t copies = 1;
        while (copies < 3 && at + (copies + 1) * length <= bare.size() && bare[at + copies * length] == bare[at] &&
               bare.compare(at, length, bare, at + copies * length, length) == 0)
            ++copies;
        while (copies > 1 && !is_edge(at + copies * length)) --copies;
        const bool is_listed = copies > 1 && start_of(at + length) == end_of(at + length) + 1 &&
                               text[end_of(at + length)] == ' ';  // As in "0 0".
        const bool is_whole = !contains("<=>,*", {&bare[at], 1}) && !contains("<=>,*", {&bare[at + length - 1], 1}) &&
                              !contains(text.substr(start_of(at), start_of(at + length) - start_of(at)), "\n\n");
        return is_listed || !is_whole || std::none_of(&bare[at], &bare[at + length], is_alphanumeric) ? 1 : copies;
    };

    std::string result;
    size_t done = 0;
    bool repeats_formulas = false;
    for (size_t at = 0; at < bare.size(); ++at) {
        size_t length = is_edge(at) ? std::min(LONGEST_REPEAT, (bare.size() - at) / 2) : 0;
        while (length > 0 && (bare[at + length] != bare[at] || copies_at(at, length) == 1)) --length;
        if (length == 0) continue;
        std::string best;
        const size_t end = at + copies_at(at, length) * length;
        for (size_t first = at; first < end; first += length) {
            const std::string copy = text.substr(start_of(first), end_of(first + length) - start_of(first));
            if (copy.find_first_of("^_") != std::string::npos || best.find_first_of("^_") == std::string::npos)
                best = copy;
        }
        const std::string after = text.substr(end_of(end), 2),
                          all = text.substr(start_of(at), end_of(end) - start_of(at));
        const bool is_name = length == 1 && is_letter(bare[at]) &&
                             (contains(all, "\n") || (after.size() == 2 && (after[1] & 0x80) != 0));
        repeats_formulas = repeats_formulas || is_name || best.find_first_of("<>") != std::string::npos;
        result += text.substr(done, start_of(at) - done) + replaced(best, "\n", "");
        done = end_of(end);
        at = end - 1;
    }
    return repeats_formulas ? result + text.substr(done) : text;  // On other pages, 11 is eleven.
}

// KaTeX's copy breaks the line before each formula, MathJax's after it, and old pages are wrapped.
std::string with_lines_joined(std::string_view text, bool is_katex) {
    std::string result;
    std::string_view last;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view bare = trimmed(line), before = trimmed(last);
        const bool is_bullet = is_one_of(bare.substr(0, 2), {"* ", "> "}) ||
                               (line.starts_with("- ") && !(is_katex && last.ends_with(' ')));
        const bool is_prose =
            std::ranges::count(tokens_of(before), Token::word, &Token::kind) > 4 && before.find_first_of("_<") > 12;
        const bool is_closed = ends_with_any(before, {".", ":"}) && !(is_katex && last.ends_with(": "));
        const bool may_go_on = !before.empty() && !is_closed && !bare.empty() && !is_bullet;
        const bool goes_on =
            may_go_on &&
            ((last.ends_with(' ') && (is_katex || is_prose)) || bare.starts_with("-th") ||
             (contains("),.;:", bare.substr(0, 1)) && bare.find_first_not_of(".: ") != std::string_view::npos) ||
             (bare == "." && is_prose) || (line[0] == ' ' && !line.starts_with("  ")) ||
             (last.size() > WRAPPED_LINE && is_prose && to_lower(bare[0]) == bare[0]));
        result += !goes_on ? "\n" : is_alphanumeric(line[0]) ? " " : "";
        result += is_bullet ? bare.substr(2) : line;
        last = line;
    }
    return result;
}

}  // namespace

std::string plain_text(std::string_view pasted) {
    const std::string ascii = replaced(with_scripts(with_ascii_letters(pasted)), plain_signs());
    const std::string all = without_commands(ascii), once = without_repeats(all);
    std::string text = with_lines_joined(once, once != all || contains(pasted, ZERO_WIDTH));
    text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
    return text;
}

}  // namespace judge::statement
