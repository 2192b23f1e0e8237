#include "statement/outline.hpp"

#include "statement/phrases.hpp"
#include "support/error.hpp"

namespace judge::statement {
namespace {

constexpr size_t MOST_MENTIONS = 80;
constexpr int MOST_NAMED = 16, MOST_UNNAMED = 4;  // More numbers in a row are an array.

bool is_dots(const Token& token) { return token.is("...") || token.is(":") || token.is("."); }

// As in "N M" and "A_1 ... A_N": no prose, and no commas.
bool is_format_line(const Sentence& line) {
    return std::ranges::all_of(line.tokens, [&](const Token& token) {
        const bool is_short_word = token.kind == Token::word && is_letter(token.text[0]) && token.text.size() <= 2;
        return token.kind == Token::name || token.kind == Token::number || is_dots(token) || is_short_word;
    });
}

// The kind of query that starts here, as in: 1 i x, or "ADD x y". Empty if there is none.
Words form_at(const Tokens& tokens, size_t at) {
    const Token& tag = tokens[at];
    const bool is_quoted = at > 0 && is_one_of(tokens[at - 1].key, {"\"", "`", "'"});
    const bool is_tag = tag.kind == Token::number ? tag.text.size() == 1 : is_quoted && tag.index.empty();
    if (!is_tag || (at > 0 && !is_quoted && !is_one_of(tokens[at - 1].key, {":", ".", ")"}))) return {};
    Words form = {tag.kind == Token::number ? tag.text : "'" + tag.text + "'"};
    for (++at; at < tokens.size() && tokens[at].kind == Token::name && tokens[at].is_spaced; ++at)
        form.push_back(tokens[at].joined_name());
    const bool is_whole = at == tokens.size() || is_one_of(tokens[at].key, {"\"", "`", "'", ":", "-", "(", ","});
    return is_whole && (form.size() > 1 || (tokens.size() == 1 && tag.kind == Token::number)) ? form : Words{};
}

Mention queries_in(const Sentences& sentences) {
    Mention queries{.kind = Mention::queries};
    Words tags;
    for (const Sentence& sentence : sentences) {
        for (size_t at = 0; at < sentence.tokens.size(); ++at) {
            const Words form = form_at(sentence.tokens, at);
            if (form.empty() || contains(tags, form[0])) continue;
            tags.push_back(form[0]);
            queries.forms.push_back(joined(form, " "));
        }
    }
    return queries;
}

class Outliner {
public:
    explicit Outliner(const Sentences& sentences) : sentences_(sentences) {}

    Outline run(const Sentences& legend) {
        const bool has_block = std::ranges::any_of(sentences_, [](const Sentence& line) {
            return is_format_line(line) && std::ranges::count(line.tokens, Token::name, &Token::kind) > 0;
        });
        for (; sentence_ < sentences_.size() && all_.size() < MOST_MENTIONS; ++sentence_) {
            const Sentence& sentence = sentences_[sentence_];
            outline_.runs_to_end |= mentions("until_end", sentence.tokens);
            outline_.has_last_line |= mentions("last_line", sentence.tokens) && !contains(sentence.text, "<");
            if (has_block && is_format_line(sentence)) read_format_line(sentence.tokens);
            if (!has_block || is_rows_of_block(sentence.tokens)) read_prose(sentence.tokens, has_block);
        }
        std::erase_if(all_, [](const Mention& mention) { return mention.kind == Mention::rows && mention.count.empty(); });
        Mention queries = queries_in(sentences_);
        if (queries.forms.size() < 2) queries = queries_in(legend);
        queries.sentence = sentences_.size();
        if (queries.forms.size() > 1) all_.push_back(queries);
        return std::move(outline_);
    }

private:
    // ---- Names ----

    bool has(const std::string& name) const { return std::ranges::count(all_, name, &Mention::name) > 0; }

    // A statement may call its N also n.
    std::string count_of(Phrase formula) const {
        return spelled(formula, [&](const Token& token) {
            const auto known = std::ranges::find_if(all_, [&](auto& one) { return lowered(one.name) == token.key; });
            return has(token.joined_name()) || known == all_.end() ? token.joined_name() : known->name;
        });
    }

    bool is_known(Phrase formula) const {
        return std::ranges::all_of(formula, [&](const Token& token) { return token.kind != Token::name || has(count_of({&token, 1})); });
    }

    // Of the items from one index to another.
    std::string count_between(std::string_view first, std::string_view last) const {
        const Sentences formula = sentences_of(last);
        const std::string count = formula.empty() ? "" : count_of(formula[0].tokens);
        if (first == "0") return count.ends_with("-1") ? count.substr(0, count.size() - 2) : count + "+1";
        return first == "2" ? count + "-1" : count;
    }

    Mention& add(Mention mention) {
        mention.sentence = sentence_;
        mention.token = at_;
        mention.group = group_;
        if (mention.kind != Mention::value) return all_.emplace_back(mention);
        for (const char letter : std::string_view(mention.is_text ? "stw" : mention.count.empty() ? "xyzwuv" : "abc")) {
            if (mention.name.empty() && !has({letter}) && !is_written({letter})) mention.name = letter;
        }
        const std::string stem = mention.name.empty() ? mention.name = "x" : mention.name;
        for (int nth = 2; has(mention.name) || (mention.written.text.empty() && is_written(mention.name)); ++nth)
            mention.name = stem + std::to_string(nth);
        mention.starts_line = mention.is_firm && std::exchange(is_new_line_, false);
        return all_.emplace_back(mention);
    }

    bool is_written(const std::string& name) const {
        return std::ranges::any_of(sentences_, [&](const Sentence& sentence) {
            return std::ranges::any_of(sentence.tokens, [&](auto& one) { return one.joined_name() == name; });
        });
    }

    void add_rows(const std::string& count) {
        const auto repeats_it = [&](const Mention& other) {
            return other.kind == Mention::cases ? count.ends_with(other.count)
                                                : &other == &all_.back() && other.kind == Mention::rows;
        };
        is_new_line_ = true;
        if (count != "1" && std::ranges::none_of(all_, repeats_it))
            add({.kind = Mention::rows, .count = count, .is_firm = std::ranges::any_of(count, is_letter)});
    }

    // The last item of the list that starts here, as in "a_1, ..., a_n". It is this one if there is no list.
    static size_t end_of_list(const Tokens& tokens, size_t first) {
        bool has_dots = false;
        for (size_t at = first + 1; at < tokens.size() && !tokens[first].index.empty(); ++at) {
            const Token& token = tokens[at];
            if (token.kind != Token::name && !token.is(",") && !token.is("...")) break;
            has_dots = has_dots || token.is("...");
            if (token.text == tokens[first].text && (has_dots || token.is_any_item())) return at;
        }
        return first;
    }

    // It has a count if it starts a list. Of A_{1,1} ... A_{1,W}, the last index runs along the line.
    Mention value_at(const Tokens& tokens) const {
        const Token &first = tokens[at_], &last = tokens[end_of_list(tokens, at_)];
        if (&first == &last) return {.name = first.joined_name(), .written = first};
        const Token item{Token::name, first.text, "i"};
        const bool is_pair = first.index.size() == 2 && last.index.size() == 2 && first.index[0] == last.index[0];
        const auto along = [&](auto& index) { return index.substr(is_pair ? 1 : index.rfind(',') + 1); };
        const std::string count = count_between(along(first.index), along(last.index) + (at_lost_minus(tokens, last)));
        return {.name = first.text, .count = count, .written = item, .first_index = parse_number<int>(along(first.index)).value_or(1)};
    }

    // A page without subscripts has "an - 1".
    static std::string at_lost_minus(const Tokens& tokens, const Token& last) {
        const size_t next = &last - tokens.data() + 1;
        return next + 1 < tokens.size() && tokens[next].is("-") && tokens[next + 1].is("1") ? "-1" : "";
    }

    // ---- A block of formats, as on AtCoder ----

    bool is_rows_of_block(const Tokens& tokens) const {
        return sentence_ + 1 < sentences_.size() && !all_.empty() && mentions("outline", tokens) &&
               !is_format_line(sentences_[sentence_]);
    }

    // How many lines the column that starts with this item has. Empty if no dots carry it on.
    std::string rows_below(const Token& item) const {
        std::string last;
        bool has_dots = false;
        for (size_t i = sentence_ + 1; i < sentences_.size() && is_format_line(sentences_[i]); ++i) {
            const Token& first = sentences_[i].tokens[0];
            has_dots = has_dots || is_dots(first);
            if (first.text == item.text && !first.index.empty() && (has_dots || first.is_any_item())) last = first.index;
        }
        const bool is_pair = item.index == "11" && last.size() > 1;
        const auto down = [&](auto& index) { return index.substr(0, is_pair ? 1 : index.find(',')); };
        return item.index.empty() || last.empty() ? "" : count_between(down(item.index), down(last));
    }

    void read_format_line(const Tokens& tokens) {
        const Token& first = tokens[0];
        if (is_dots(first) || first.kind == Token::number || (!first.index.empty() && contains(columns_, first.text)))
            return;
        const std::string rows = rows_below(first);
        const bool is_case = mentions("case_name", Tokens{{Token::word, "", "", lowered(first.text)}});
        if (!rows.empty()) add({.kind = is_case ? Mention::cases : Mention::rows, .count = rows, .is_firm = true});
        if (!rows.empty()) columns_.push_back(first.text);
        is_new_line_ = true;
        ++group_;
        for (at_ = 0; at_ < tokens.size() && !(first.text.size() > 3 && tokens.size() == 1); ++at_) {
            if (is_dots(tokens[at_]) || tokens[at_].kind == Token::number) continue;
            Mention mention = value_at(tokens);
            const size_t last = end_of_list(tokens, at_);
            mention.is_firm = true;
            mention.is_text = last > at_ && !tokens[at_ + 1].is_spaced && !tokens[last].is_spaced;
            if (!rows.empty() && std::ranges::count(tokens, tokens[at_].text, &Token::text) == 1)
                mention = {.name = mention.written.text, .count = mention.count, .written = {Token::name, mention.written.text, "i"}, .first_index = mention.count.empty() ? parse_number<int>(first.index).value_or(1) : 1, .is_firm = true, .is_text = mention.is_text};
            add(mention);
            at_ = last;
        }
    }

    // ---- Prose ----

    // What "three integers" or "a string" announces, until it has its names.
    struct Announced {
        std::string count;  // Empty if it is not given.
        bool is_text = false, is_one_value = false;
        size_t first = 0, sentence = 0, end = 0;  // Its first mention, and where its phrase ends.
    };

    std::vector<Mention*> announced_values() {
        std::vector<Mention*> values;
        for (size_t i = announced_->first; i < all_.size(); ++i) {
            if (all_[i].kind == Mention::value && all_[i].is_firm) values.push_back(&all_[i]);
        }
        return values;
    }

    int announced_number() const {
        const int number = parse_number<int>(announced_->count).value_or(1);
        return announced_->is_one_value || number > MOST_NAMED ? 1 : number;
    }

    // Gives the count to its array, and adds the values that got no name.
    void settle_announced() {
        if (!announced_) return;
        const std::vector<Mention*> values = announced_values();
        const int number = announced_number(), named = static_cast<int>(values.size());
        const bool has_list = std::ranges::any_of(values, [](auto* value) { return !value->count.empty(); });
        const bool is_list = number == 1 ? announced_->count != "1"
                                         : (named == 0 && number > MOST_UNNAMED) ||
                                               (named == 1 && values[0]->written.is_any_item());
        const std::string count = is_list ? announced_->count : "";
        for (Mention* value : values) value->count = value->count.empty() ? count : value->count;
        for (int i = named; i < (is_list ? 1 : number) && !has_list; ++i)
            add({.count = count, .is_firm = true, .is_text = announced_->is_text}).sentence = announced_->sentence;
        announced_.reset();
    }

    void announce(const Match& match) {
        const std::string count = count_of(match.slot("n"));
        const bool is_text = match.meaning != "numbers";
        if (announced_ && announced_->sentence < sentence_ && !count.empty() && count != announced_->count) settle_announced();
        if (announced_ && (count.empty() || (announced_->is_text && is_text && match.meaning == "letters"))) {
            if (announced_->count.empty() || announced_->count == "1") announced_->count = count;
            if (!count.empty()) announced_->is_one_value = true;
            if (announced_values().empty()) announced_->end = match.end, announced_->is_text |= is_text;
            return;
        }
        if (announced_ && !announced_values().empty()) settle_announced();  // As not in "a list of n integers".
        ++group_;
        announced_ = {count, is_text, match.meaning == "letters", all_.size(), sentence_, match.end};
    }

    // `is_listed` if only commas and "and" part it from a name or a phrase that introduces values.
    bool read_name(const Tokens& tokens, bool is_listed) {
        Mention mention = value_at(tokens);
        const auto same = std::ranges::find(all_, mention.name, &Mention::name);
        const bool is_old = same != all_.end() && same->is_firm && (mention.count.empty() || !same->count.empty() || same->group == group_);
        const bool is_wanted = announced_ && std::ssize(announced_values()) < announced_number() &&
                               !mention.written.is_position() && !is_old &&
(announced_->sentence == sentence_ || mention.written.is_any_item());
        const bool is_again = is_old && same->group != group_ && announced_ && announced_number() > 1;
        mention.is_firm = is_wanted || (is_listed && (!is_old || is_again));
        mention.is_text = announced_ && announced_->is_text && mention.is_firm;
        if (same != all_.end() && !same->is_firm && mention.is_firm) *same = {.kind = Mention::rows};
        if (mention.is_firm || (same == all_.end() && !mention.written.is_position())) add(mention);
        at_ = end_of_list(tokens, at_);
        return mention.is_firm;
    }

    // The number of cases is the value before the phrase that says so, or else the first of the sentence.
    void add_cases(size_t phrase) {
        const Mention* counter = nullptr;
        for (const Mention& one : all_) {
            if (one.kind == Mention::cases) return;
            const bool is_here = one.kind == Mention::value && one.is_firm && one.sentence == sentence_;
            if (is_here && (counter == nullptr || one.token < phrase)) counter = &one;
        }
        const std::string name = counter != nullptr ? counter->name : add({.name = "t", .is_firm = true}).name;
        std::erase_if(all_, [&](auto& one) { return one.kind == Mention::rows && one.count.ends_with(name); });
        add({.kind = Mention::cases, .count = name, .is_firm = true});
    }

    void read_prose(const Tokens& tokens, bool only_rows) {
        std::optional<size_t> cases;
        bool is_listed = false, has_line = false;
        const size_t first = all_.size();
        speaks_of_line_ = is_new_line_;
        const bool was_waiting = announced_.has_value();
        for (at_ = 0; at_ < tokens.size() && all_.size() < MOST_MENTIONS; ++at_) {
            const std::optional<Match> match = match_at("outline", tokens, at_);
            if (!match || !is_known(match->slot("n"))) {
                const Token& token = tokens[at_];
                is_listed = token.kind == Token::name ? !only_rows && read_name(tokens, is_listed)
                                                      : is_listed && is_one_of(token.key, {",", "and", ":", "和", "\""});
                continue;
            }
            const std::string& meaning = match->meaning;
            if (is_one_of(meaning, {"line", "rows"}) && (!announced_ || !announced_values().empty() || has_line || was_waiting))
                settle_announced(), is_new_line_ = true;
            has_line |= is_one_of(meaning, {"line", "rows"});
            speaks_of_line_ |= is_one_of(meaning, {"line", "rows", "each line", "holds"});
            if (meaning == "rows") add_rows(count_of(match->slot("n")));
            const bool is_first_value = std::ranges::count_if(all_, &Mention::is_firm) <= 1 && first == 0;
            if ((meaning == "cases" || (meaning == "queries" && is_first_value)) && !only_rows) cases = at_;
            if (is_one_of(meaning, {"numbers", "text", "letters"}) && !only_rows) announce(*match);
            is_listed = meaning == "holds" || (announced_ && announced_->end == match->end);
            at_ = match->end - 1;
        }
        // The names may follow in the next sentence, as in "The i-th of them is a_i".
        const bool waits = announced_ && !was_waiting && !cases && speaks_of_line_ && announced_values().empty() && sentence_ + 1 < sentences_.size();
        if (!waits) settle_announced();
        for (Mention& mention : std::span(all_).subspan(first))
            mention.is_firm &= speaks_of_line_ && !(mention.kind == Mention::value && mentions("promise", Phrase(tokens).first(std::min(mention.token, tokens.size()))));
        if (cases) add_cases(*cases);
        if (!waits) ++group_;
    }

    const Sentences& sentences_;
    Outline outline_;
    std::vector<Mention>& all_ = outline_.mentions;
    size_t sentence_ = 0, at_ = 0, group_ = 0;
    bool is_new_line_ = true, speaks_of_line_ = false;
    std::optional<Announced> announced_;
    Words columns_;  // The names whose later lines say nothing new.
};

}  // namespace

Outline outline_of(const Sentences& input, const Sentences& legend) { return Outliner(input).run(legend); }

}  // namespace judge::statement
