#include "statement/page.hpp"

#include "statement/clean.hpp"
#include "statement/phrases.hpp"
#include "support/error.hpp"

namespace judge::statement {
namespace {

constexpr size_t LONGEST_HEADING = 80;

using Lines = std::vector<std::string_view>;

struct Section {
    std::string kind;  // A key of the table "headings".
    bool is_numbered = false;
    Lines lines;
};

bool is_fence(std::string_view line) { return trimmed(line).starts_with("```") || trimmed(line).starts_with("~~~"); }
bool is_blank(std::string_view line) { return trimmed(line).empty(); }

// A section with no kind, unless the whole line is a heading.
Section heading_in(std::string_view line) {
    if (line.size() > LONGEST_HEADING || is_blank(line)) return {};
    Tokens tokens = tokens_of(plain_text(line));
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::sign; });
    const std::optional<Match> match = match_at("headings", tokens, 0);
    if (!match || match->end < tokens.size()) return {};
    return {match->meaning, !match->slots.empty()};
}

std::vector<Section> sections_of(std::string_view text) {
    std::vector<Section> sections = {{"legend"}};
    bool is_fenced = false, is_among_samples = false, has_output = false;
    for (const std::string_view line : split(text, '\n')) {
        is_fenced = is_fenced != is_fence(line);
        Section next = is_fenced ? Section{} : heading_in(line);
        const bool is_empty = std::ranges::all_of(sections.back().lines, is_blank);
        if (next.kind == "stream" && is_empty && sections.size() > 1 && !is_among_samples) {
            sections.pop_back();  // Codeforces names the two files under the headings "input" and "output".
            has_output = false;
        } else if (next.kind == "button" && is_empty) {
            continue;
        } else if (is_one_of(next.kind, {"", "stream", "button"}) ||
                   (is_empty && next.kind == "end" && sections.back().kind.starts_with("sample"))) {
            sections.back().lines.push_back(line);
        } else {
            const bool is_sample = is_among_samples || has_output;
            if (is_sample && is_one_of(next.kind, {"input", "output"})) next = {"sample " + next.kind};
            has_output = has_output || next.kind == "output";
            is_among_samples = is_among_samples || (next.kind.starts_with("sample") && has_output);
            sections.push_back(next);
        }
    }
    return sections;
}

std::string text_of(const Lines& lines) {
    std::string text;
    for (const std::string_view line : lines) text += is_fence(line) ? "\n" : std::string(line) + '\n';
    return text;
}

// What is fenced or indented as code, or else all but the blank lines at the ends.
Lines sample_lines(Lines lines) {
    if (const auto first = std::ranges::find_if(lines, is_fence); first != lines.end())
        return {first + 1, std::find_if(first + 1, lines.end(), is_fence)};
    lines.erase(lines.begin(), std::ranges::find_if_not(lines, is_blank));
    while (!lines.empty() && is_blank(lines.back())) lines.pop_back();
    return lines;
}

size_t words_in(std::string_view line) {
    return std::ranges::count_if(tokens_of(line), [](auto& token) { return token.kind == Token::word; });
}

// No heading parts an answer from its explanation on AtCoder, nor from the foot of a page. So it ends before the first
// line of prose, unless it began with prose or the page quotes that line as an output.
Lines without_prose(Lines lines, Page& page) {
    const auto is_prose = [&](size_t i) {
        const std::string_view line = trimmed(lines[i]);
        const size_t least = is_blank(lines[i - 1]) || ends_with_any(line, {".", ":", ",", "。"}) ? 2 : 3;
        const bool is_like_first = tokens_of(line)[0].key == tokens_of(lines[0])[0].key && words_in(lines[0]) > 1;
        return words_in(line) >= least && !is_like_first && !contains(page.output, line);
    };
    for (size_t i = 1; i < lines.size(); ++i) {
        if (is_blank(lines[i]) || !is_prose(i)) continue;
        page.warnings.push_back(fmt::format("the answer of sample {} was taken to end before \"{}\"",
                                            page.samples.size(), trimmed(lines[i])));
        lines.resize(i);
    }
    return sample_lines(lines);
}

}  // namespace

Page page_of(std::string_view text) {
    Page page;
    const std::string with_blanks = replaced(text, {{"\u00a0", " "}, {"\r\n", "\n"}});
    const std::vector<Section> sections = sections_of(with_blanks);
    for (const Section& section : sections) {
        const std::string& kind = section.kind;
        if (is_one_of(kind, {"sample input", "sample output", "sample both"})) {
            const bool is_answer = kind == "sample output";
            if (!is_answer) page.samples.push_back({.is_joined = kind == "sample both"});
            if (page.samples.empty() || !page.samples.back().answer.empty()) continue;
            const bool is_open = (section.is_numbered || &section == &sections.back()) && kind != "sample input" &&
                                 std::ranges::none_of(section.lines, is_fence);
            const Lines lines = sample_lines(section.lines);
            (is_answer ? page.samples.back().answer : page.samples.back().input) =
                text_of(is_open && is_answer ? without_prose(lines, page) : lines);
        } else {
            std::string& prose = kind == "input"         ? page.input
                                 : kind == "constraints" ? page.constraints
                                 : kind == "output"      ? page.output
                                 : page.input.empty()    ? page.legend
                                                         : page.notes;
            prose += text_of(section.lines) + '\n';
        }
    }
    std::erase_if(page.samples, [](const Sample& sample) { return sample.input.empty() && sample.answer.empty(); });
    return page;
}

}  // namespace judge::statement
