#include "statement/arrange.hpp"

#include <cmath>
#include <map>

#include "input/description.hpp"
#include "input/layout.hpp"

namespace judge::statement {
namespace {

// What each departure from the outline costs. The cheapest arrangement that fits is taken.
constexpr int SLIGHT = 1;    // A line ends elsewhere, or a value that is only spoken of is in the input.
constexpr int NOTABLE = 3;   // A count is not the stated one, or a stated repeat is none. From here on, it is a guess.
constexpr int MISSING = 5;   // A value is in the outline and not in the samples, or the other way round.
constexpr int UNCOUNTED = 7; // Something goes on for as long as there is input.

constexpr size_t MOST_TRIES = 4000, MOST_COUNTERS = 6;
constexpr const char* ANY_COUNT = "1..100";

struct Step {
    enum Kind { value, rest_of_line, queries, end_line, open, close } kind = value;
    const Mention* mention = nullptr;  // Null for a value that only the samples show.
    std::string name, count;
};
using Steps = std::vector<Step>;

using Formulas = std::map<std::string, syntax::Expression>;  // By their text.
using Numbers = std::map<std::string, int64_t>;

std::optional<int64_t> value_of(const syntax::Expression& formula, const Numbers& numbers) {
    constexpr int64_t LARGEST = 1'000'000'000;
    if (formula.kind == syntax::Expression::number) return parse_number<int64_t>(formula.text);
    if (const auto known = numbers.find(formula.text); known != numbers.end()) return known->second;
    if (formula.operands.size() != 2) return std::nullopt;
    const auto a = value_of(formula.operands[0], numbers), b = value_of(formula.operands[1], numbers);
    if (!a || !b || std::min(*a, *b) < 0 || std::max(*a, *b) > LARGEST) return std::nullopt;
    if (formula.text == "^") return static_cast<int64_t>(std::min<double>(std::pow(*a, *b), LARGEST));
    return formula.text == "+" ? *a + *b : formula.text == "-" ? *a - *b : formula.text == "*" ? *a * *b : *a / std::max<int64_t>(*b, 1);
}

// Reads one sample by steps that may stop anywhere, even within a repeat.
class Walk {
public:
    Walk(const Steps& steps, const judge::Section& lines, Formulas& formulas) : steps_(steps), lines_(lines), formulas_(formulas) { fits = follow(0); }

    bool fits = false;
    size_t line = 0, column = 0;
    std::map<std::string, Words> values;

    size_t words_left() const { return line < lines_.size() ? lines_[line].size() - column : 0; }

private:
    // Negative if it has no value here.
    int64_t count_of(const std::string& count) const {
        const auto [known, is_new] = formulas_.try_emplace(count);
        if (is_new) failure_of([&, known = known] { known->second = syntax::parse("a[" + count + "]").parts[0].items[0].length->least; });
        return value_of(known->second, numbers_).value_or(-1);
    }

    bool take(const std::string& name, int64_t count) {
        if (count < 0 || static_cast<size_t>(count) > words_left()) return false;
        for (; count > 0; --count) values[name].push_back(lines_[line][column++]);
        numbers_.erase(name);
        if (const auto number = values[name].empty() ? std::nullopt : parse_number<int64_t>(values[name].back()))
            numbers_[name] = *number;
        return true;
    }

    bool take_query(const Words& forms) {
        for (const std::string& form : forms) {
            const std::vector<std::string_view> items = split(form, ' ');
            if (words_left() != items.size() || replaced(std::string(items[0]), "'", "") != lines_[line][0]) continue;
            for (++column; column < items.size();) take(std::string(items[column]), 1);
            return true;
        }
        return false;
    }

    // Follows the steps up to the end of their repeat.
    bool follow(size_t at) {
        for (; at < steps_.size() && steps_[at].kind != Step::close; ++at) {
            const Step& step = steps_[at];
            const bool is_any = step.count == ANY_COUNT;
            const int64_t count = is_any ? std::max<int64_t>(1, int64_t(words_left())) : step.count.empty() ? 1 : count_of(step.count);
            if (step.kind == Step::value && !take(step.name, count)) return false;
            if (step.kind == Step::queries && !take_query(step.mention->forms)) return false;
            if (step.kind == Step::rest_of_line) {
                if (words_left() == 0) return false;
                values[step.name].push_back(joined({lines_[line].begin() + std::ptrdiff_t(column), lines_[line].end()}, " "));
                column = lines_[line].size();
            }
            if (step.kind == Step::end_line && column > 0) {
                if (words_left() > 0) return false;
                ++line, column = 0;
            }
            if (step.kind != Step::open) continue;
            const size_t first = at + 1;
            for (int depth = 1; depth > 0 && ++at < steps_.size();)
                depth += steps_[at].kind == Step::open ? 1 : steps_[at].kind == Step::close ? -1 : 0;
            if (count < 0 || count > std::ssize(lines_) + MOST_EMPTY) return false;
            if (at == steps_.size()) return count == 0 || follow(first);
            for (int64_t done = 0; is_any ? line < lines_.size() && done <= std::ssize(lines_) : done < count; ++done) {
                if (!follow(first)) return false;
            }
        }
        return true;
    }

    static constexpr int64_t MOST_EMPTY = 10;

    const Steps& steps_;
    const judge::Section& lines_;
    Formulas& formulas_;
    Numbers numbers_;
};

std::string format_of(const Steps& steps) {
    std::string text;
    for (const Step& step : steps) {
        const bool is_bare = std::ranges::none_of(step.count, [](char c) { return c == '*' || c == '/' || c == '^'; });
        if (step.kind == Step::close) text.replace(text.size() - 2, 2, "); ");
        if (step.kind == Step::open) text += is_bare ? step.count + "*(" : "(" + step.count + ")*(";
        if (step.kind == Step::end_line) text.replace(text.size() - 1, 1, "; ");
        if (step.kind == Step::queries) text += joined(step.mention->forms, " / ") + ' ';
        if (step.kind <= Step::rest_of_line) text += step.name + (step.count.empty() ? " " : "[" + step.count + "] ");
    }
    return text.substr(0, text.size() - 2);
}

// A beginning of an arrangement.
struct Draft {
    Steps steps;
    size_t next = 0;  // The first mention that is neither used nor passed over.
    int cost = 0;
    Words guesses;
    std::vector<size_t> open;  // The steps that began the repeats which have not ended.
    bool has_last_line = false, is_complete = false;

    bool is_within_line() const { return !steps.empty() && steps.back().kind < Step::end_line; }
    bool is_in_rows() const { return !open.empty() && steps[open.back()].name != "cases"; }
};

class Search {
public:
    Search(const Outline& outline, const std::vector<Sample>& samples) : outline_(outline), samples_(samples) {
        for (const Sample& sample : samples) whole_.push_back(tokens_by_line(sample.input));
        const auto ends_alike = [&](auto& lines) { return lines.size() > 1 && lines.back() == whole_[0].back(); };
        const bool may_have_last_line = outline.has_last_line && std::ranges::all_of(whole_, ends_alike);
        for (const judge::Section& lines : whole_) cut_.emplace_back(lines.begin(), lines.end() - (may_have_last_line ? 1 : 0));

        const bool is_open = outline.runs_to_end || outline.has_last_line;
        const Step cases{Step::open, nullptr, "cases", ANY_COUNT};
        const bool is_counted = std::ranges::count(outline.mentions, Mention::cases, &Mention::kind) > 0;
        offer({.cost = is_open && !is_counted ? NOTABLE : 0});
        if (may_have_last_line) offer({.steps = {cases}, .open = {0}, .has_last_line = true});
        offer({.steps = {cases}, .cost = is_open ? SLIGHT : UNCOUNTED,
               .guesses = is_open ? Words{} : Words{"the cases go on until the input ends"}, .open = {0}});
    }

    std::optional<Arrangement> run(const std::stop_token& stop) {
        for (size_t tries = 0; tries < MOST_TRIES && !drafts_.empty(); ++tries) {
            throw_if_stopped(stop);
            const Draft draft = std::move(drafts_.extract(drafts_.begin()).mapped());
            std::vector<Walk> walks;
            for (size_t i = 0; i < samples_.size() && (i == 0 || walks.back().fits); ++i)
                walks.emplace_back(draft.steps, lines_for(draft)[i], formulas_);
            if (!std::ranges::all_of(walks, &Walk::fits)) continue;
            if (!draft.is_complete) extend(draft, walks);
            if (draft.is_complete && reads_all(draft, walks)) return result(draft, walks);
        }
        return std::nullopt;
    }

private:
    const std::vector<judge::Section>& lines_for(const Draft& draft) const { return draft.has_last_line ? cut_ : whole_; }

    void offer(Draft draft) { drafts_.emplace(std::pair(draft.cost, -std::ssize(draft.steps)), std::move(draft)); }

    void offer(Draft draft, const Step& step, int cost, const std::string& guess = "") {
        if (step.kind == Step::open) draft.open.push_back(draft.steps.size());
        if (step.kind == Step::close) draft.open.pop_back();
        if (!guess.empty()) draft.guesses.push_back(guess);
        draft.steps.push_back(step);
        draft.cost += cost;
        offer(std::move(draft));
    }

    // The counts that the samples may show where the outline has none: earlier numbers, and what is left to read.
    static Words other_counts(const Draft& draft, size_t left) {
        Words counts;
        for (const Step& step : draft.steps) {
            if (step.kind == Step::value && step.count.empty() && counts.size() < 2 * MOST_COUNTERS)
                append(counts, {step.name, step.name + "-1"});
        }
        if (left > 1) counts.push_back(std::to_string(left));
        counts.emplace_back(ANY_COUNT);
        return counts;
    }

    // As an array or as a repeat, with each count that the outline does not give for it.
    void offer_other_counts(const Draft& draft, Step step, size_t left, int cost) {
        for (const std::string& count : left == 0 ? Words{} : other_counts(draft, left)) {
            step.count = count;
            const bool is_stated = std::ranges::count(outline_.mentions, count, &Mention::count) > 0;
            const int own = is_stated ? 2 * SLIGHT : count == ANY_COUNT ? UNCOUNTED : NOTABLE + (is_digit(count[0]) ? SLIGHT : 0);
            const std::string what = step.kind == Step::open ? "some lines are repeated " + count + " times" : step.name + " has " + count + " values";
            offer(draft, step, cost + own, is_stated ? "" : what + ", as in the samples");
        }
    }

    void offer_value(const Draft& draft, const Mention& mention, size_t words_left) {
        const bool is_one_a_row = draft.is_in_rows() && draft.steps[draft.open.back()].count == mention.count;
        const bool adds_line = draft.is_in_rows() && draft.steps.back().kind == Step::end_line;
        const int cost = (mention.is_firm ? 0 : 2 * SLIGHT) + (adds_line ? SLIGHT : 0) +
                         (mention.starts_line == draft.is_within_line() ? SLIGHT : 0);
        const Step single{Step::value, &mention, mention.name};
        if (!mention.count.empty()) offer(draft, {Step::value, &mention, mention.name, mention.count}, cost + (mention.is_text ? SLIGHT : 0));
        offer(draft, single, cost + (mention.count.empty() || mention.is_text || is_one_a_row ? 0 : 2 * SLIGHT));
        if (mention.is_text) offer(draft, {Step::rest_of_line, &mention, mention.name}, cost + 2 * SLIGHT);
        offer_other_counts(draft, single, words_left, cost);
    }

    // Each mention that is left may come next, at the cost of those before it.
    void offer_mentions(Draft draft, size_t words_left) {
        while (draft.next < outline_.mentions.size()) {
            const Mention& mention = outline_.mentions[draft.next++];
            if (mention.kind == Mention::value) {
                offer_value(draft, mention, words_left);
            } else if (mention.kind == Mention::queries) {
                if (draft.is_in_rows() && draft.steps.back().kind == Step::open) offer_queries(draft, mention);
            } else if (!draft.is_within_line()) {
                const Step open{Step::open, &mention, mention.kind == Mention::cases ? "cases" : "", mention.count};
                offer(draft, open, (mention.is_firm ? 0 : SLIGHT) + (draft.is_in_rows() ? 2 * SLIGHT : 0));
            }
            if (!mention.is_firm) continue;
            const bool is_named = !mention.written.text.empty();
            draft.cost += is_named ? MISSING : NOTABLE;
            if (is_named) draft.guesses.push_back(mention.name + " is not in the input");
        }
        draft.is_complete = true;
        if (draft.open.empty() && !draft.steps.empty() && !draft.is_within_line()) offer(std::move(draft));
    }

    // They stand for all the values that were passed over since their repeat began.
    void offer_queries(Draft draft, const Mention& queries) {
        draft.cost = cost_before_passing_;
        draft.guesses.resize(guesses_before_passing_);
        offer(draft, {Step::queries, &queries}, 0);
    }

    void extend(const Draft& draft, const std::vector<Walk>& walks) {
        const size_t words_left = walks.empty() ? 0 : walks[0].words_left();
        cost_before_passing_ = draft.cost;
        guesses_before_passing_ = draft.guesses.size();
        if (draft.is_within_line()) offer(draft, {Step::end_line}, 0);
        if (draft.is_within_line() && draft.steps.back().kind != Step::value) return;
        if (!draft.open.empty() && !draft.is_within_line() && draft.steps.back().kind != Step::open) {
            const auto is_left = std::span(outline_.mentions).subspan(draft.next);
            offer(draft, {Step::close}, !draft.is_in_rows() && std::ranges::any_of(is_left, &Mention::is_firm) ? 2 * SLIGHT : 0);
        }
        offer_mentions(draft, words_left);
        if (walks.empty()) return;
        const Step unnamed{Step::value, nullptr, fmt::format("v{}", draft.steps.size())};
        Draft invented = draft;
        invented.guesses.push_back("the samples have a value " + unnamed.name + " that the statement does not name");
        offer(invented, unnamed, MISSING);
        offer_other_counts(invented, unnamed, words_left, MISSING);
        if (!draft.is_within_line()) offer_other_counts(draft, {Step::open}, lines_for(draft)[0].size() - walks[0].line, 0);
    }

    bool reads_all(const Draft& draft, const std::vector<Walk>& walks) const {
        for (size_t i = 0; i < walks.size(); ++i) {
            if ((walks[i].line < lines_for(draft)[i].size()) != samples_[i].is_joined) return false;
        }
        return failure_of([&] { parse_description(format_of(draft.steps)); }).empty();
    }

    Arrangement result(const Draft& draft, const std::vector<Walk>& walks) const {
        Arrangement arrangement{.format = format_of(draft.steps), .guesses = draft.guesses};
        std::vector<const Step*> repeats;
        size_t line = 0;
        const auto add = [&](const Step& step, const std::string& name) -> Field& {
            Field field{step.mention != nullptr ? *step.mention : Mention{}, !step.count.empty(), step.kind == Step::rest_of_line};
            field.name = name;
            field.line = line;
            field.rows = repeats.empty() ? "" : repeats.back()->count;
            field.is_in_list = field.is_array || (!repeats.empty() && repeats.back()->name != "cases");
            if (field.is_array || field.count == field.rows) field.count = field.is_array ? step.count : field.is_text ? field.count : "";
            for (const Walk& walk : walks) append(field.values, walk.values.contains(name) ? walk.values.at(name) : Words{});
            return arrangement.fields.emplace_back(field);
        };
        for (const Step& step : draft.steps) {
            if (step.kind == Step::open) repeats.push_back(&step);
            if (step.kind == Step::close) repeats.pop_back();
            if (step.kind == Step::end_line) ++line;
            if (step.kind <= Step::rest_of_line) add(step, step.name);
            for (const std::string& form : step.kind == Step::queries ? step.mention->forms : Words{}) {
                for (const std::string_view item : split(std::string_view(form).substr(std::min(form.find(' '), form.size() - 1) + 1), ' ')) {
                    const std::string name(item);
                    if (std::ranges::count(arrangement.fields, name, &Field::name) == 0) add(step, name).written = {Token::name, name};
                }
            }
        }
        for (const Walk& walk : walks) arrangement.lines_read.push_back(walk.line);
        if (draft.has_last_line) {
            arrangement.format += ';';
            for (const std::string& word : whole_.empty() ? Words(std::ranges::count(arrangement.fields, 0U, &Field::line), "0") : whole_[0].back())
                arrangement.format += parse_number<int>(word) ? ' ' + word : " '" + word + "'";
            if (whole_.empty()) arrangement.guesses.emplace_back("the last line has only zeros");
        }
        return arrangement;
    }

    const Outline& outline_;
    const std::vector<Sample>& samples_;
    std::vector<judge::Section> whole_, cut_;                    // The samples' lines, with and without their last.
    std::multimap<std::pair<int, std::ptrdiff_t>, Draft> drafts_;  // The cheapest first, and of those the longest.
    Formulas formulas_;
    int cost_before_passing_ = 0;
    size_t guesses_before_passing_ = 0;
};

}  // namespace

std::optional<Arrangement> arrange(const Outline& outline, const std::vector<Sample>& samples,
                                   const std::stop_token& stop) {
    return Search(outline, samples).run(stop);
}

}  // namespace judge::statement
