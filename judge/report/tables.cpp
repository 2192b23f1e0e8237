#include "report/tables.hpp"

#include <cmath>

#include "report/evidence.hpp"
#include "report/visible.hpp"

namespace judge {
namespace {

constexpr std::string_view LEGEND = "a mark for each test: . AC, W WA, P PE, T TLE, M MLE, O OLE, R RE, - not judged\n";

// A skipped test is `unjudged`.
std::vector<Verdict> verdicts_on(const Words& tests, const Entry& entry) {
    std::vector<Verdict> verdicts;
    auto result = entry.results.begin();
    for (const std::string& test : tests)
        verdicts.push_back(result != entry.results.end() && result->test.name == test ? result++->verdict
                                                                                      : Verdict::unjudged);
    return verdicts;
}

std::string marks(const Terminal& terminal, const Words& tests, const Entry& entry) {
    std::string text;
    for (const Verdict verdict : verdicts_on(tests, entry)) {
        text += verdict == Verdict::AC ? "."
                                       : terminal.styled(is_failure(verdict) ? TextStyle::red : TextStyle::dim,
                                                         name_of(verdict).substr(0, 1));
    }
    return text;
}

size_t widest_name(const std::vector<Entry>& entries) {
    size_t width = 0;
    for (const Entry& entry : entries) width = std::max(width, width_of(one_line(entry.promise.name, LINE_BYTES)));
    return width;
}

// Equal scores share a place.
std::vector<size_t> places_of(const Ranking& ranking) {
    std::vector<size_t> places;
    for (size_t i = 0; i < ranking.rows.size(); ++i)
        places.push_back(i > 0 && score_of(ranking.rows[i]) == score_of(ranking.rows[i - 1]) ? places.back() : i + 1);
    return places;
}

std::string text_cell(const std::string& text) {
    const bool looks_like_formula = !trimmed(text).empty() && contains("=+-@", trimmed(text).substr(0, 1));
    return fmt::format("\"{}{}\"", looks_like_formula ? "'" : "", replaced(visible(text), "\"", "\"\""));
}

std::string time_room_text(const ProblemCheck& check) {
    double accepted = 0, too_slow = INFINITY;
    for (const Entry& entry : check.solutions) {
        if (entry.results.empty()) continue;
        const double slowest = seconds(std::ranges::max_element(entry.results, {}, &Result::time)->time);
        if (entry.promise.is_meant_to_get(Verdict::AC)) accepted = std::max(accepted, slowest);
        // One that waits rather than works says nothing about the limit.
        const bool is_idle = std::ranges::count(entry.results, Doubt::idle, &Result::doubt) > 0;
        if (entry.promise.is_meant_to_get(Verdict::TLE) && !is_idle) too_slow = std::min(too_slow, slowest);
    }
    const std::string upper = std::isinf(too_slow) ? "no too-slow solution bounds it"
                              : too_slow <= accepted
                                  ? fmt::format("no room: a too-slow solution takes only {:.2f} s", too_slow)
                                  : fmt::format("too-slow ones take {:.2f} s or more", too_slow);
    return fmt::format("  time limit {:g} s: accepted solutions take up to {:.2f} s; {}\n", seconds(check.time_limit),
                       accepted, upper);
}

}  // namespace

std::string score_text(double points, double most) {
    return std::isinf(most) ? fmt::format("{:.10g} points", points) : fmt::format("{:.10g} of {:.10g}", points, most);
}

std::string groups_text(const Terminal& terminal, const Score& score) {
    size_t width = 0;
    for (const Score::Group& group : score.groups) width = std::max(width, width_of(one_line(group.name, LINE_BYTES)));
    std::string text;
    for (const auto& [name, verdict, points, most, reason] : score.groups) {
        text += fmt::format("{} {}  {}{}\n", terminal.styled(verdict, 4), padded(one_line(name, LINE_BYTES), width),
                            score_text(points, most), reason.empty() ? "" : "  " + reason);
    }
    return text + "score  " + score_text(score.points, score.most) + '\n';
}

std::string ranking_text(const Terminal& terminal, const Ranking& ranking) {
    const size_t width = widest_name(ranking.rows);
    const std::vector<size_t> places = places_of(ranking);
    const auto scored = std::ranges::find_if(ranking.rows, [](const Entry& row) { return row.score.has_value(); });
    const double most = scored != ranking.rows.end() ? scored->score->most : static_cast<double>(ranking.tests.size());
    std::string text;
    for (size_t i = 0; i < ranking.rows.size(); ++i) {
        const Entry& row = ranking.rows[i];
        text += fmt::format("{:3}  {}  {} {:>12}  {}\n", places[i],
                            padded(one_line(row.promise.name, LINE_BYTES), width), terminal.styled(row.verdict, 3),
                            score_text(score_of(row), most), marks(terminal, ranking.tests, row));
    }
    return text + terminal.styled(TextStyle::dim, LEGEND) + unchecked_text(terminal, ranking.unchecked) +
           left_out_text(terminal, ranking.left_out);
}

std::string as_csv(const Ranking& ranking) {
    const std::vector<size_t> places = places_of(ranking);
    std::string text = "rank,source,verdict,passed,score";
    for (const std::string& test : ranking.tests) text += ',' + text_cell(test);
    for (size_t i = 0; i < ranking.rows.size(); ++i) {
        const Entry& row = ranking.rows[i];
        const auto cell = [](Verdict verdict) { return verdict == Verdict::unjudged ? "" : name_of(verdict); };
        text += fmt::format("\r\n{},{},{},{},{:.10g}", places[i], text_cell(row.promise.name), cell(row.verdict),
                            row.passed(), score_of(row));
        for (const Verdict verdict : verdicts_on(ranking.tests, row)) text.append(",").append(cell(verdict));
    }
    // Without the mark, Excel takes UTF-8 for the local code page.
    const bool is_ascii = std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
    return std::string(is_ascii ? "" : UTF8_MARK) + text + "\r\n";
}

std::string matrix_text(const Terminal& terminal, const ProblemCheck& check) {
    const size_t width = widest_name(check.solutions);
    std::string text, lone;
    for (const Entry& entry : check.solutions) {
        const std::string name = one_line(entry.promise.name, LINE_BYTES);
        text += fmt::format("  {}  {}\n", padded(name, width), marks(terminal, check.tests, entry));
        if (entry.results.size() - entry.passed() != 1 || entry.promise.is_meant_to_get(Verdict::AC)) continue;
        const auto failure = std::ranges::find_if(entry.results, is_failure, &Result::verdict);
        lone += fmt::format("  only {} catches {}\n", visible(failure->test.name), name);
    }
    return fmt::format("{}  {}  tests in order: {}\n{}{}\n", text, terminal.styled(TextStyle::dim, LEGEND),
                       visible(joined(check.tests, " ")), time_room_text(check), lone);
}

}  // namespace judge
