#include "input/read.hpp"

#include <span>

namespace judge {
namespace {

struct Fault {
    std::string cause;
};

template <class Items>
bool has_repeats(Items items) {
    std::ranges::sort(items);
    return std::ranges::adjacent_find(items) != items.end();
}

bool is_balanced(std::string_view word, const std::string& pairs) {
    std::string open;
    for (const char c : word) {
        if (pairs.find(c) % 2 == 0) {
            open += pairs[pairs.find(c) + 1];
        } else if (open.ends_with(c)) {
            open.pop_back();
        } else {
            return false;
        }
    }
    return open.empty();
}

std::optional<int64_t> number_in(std::string_view word, int decimals) {
    const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
    if (digits.empty() || !is_digit(digits[0]) || (digits.size() > 1 && digits[0] == '0' && is_digit(digits[1])))
        return std::nullopt;
    if (decimals == 0) return parse_number<int64_t>(word);
    const size_t point = std::min(word.find('.'), word.size());
    std::string fraction(word.substr(std::min(point + 1, word.size())));
    if (std::ssize(fraction) > decimals) return std::nullopt;
    fraction.resize(decimals, '0');
    return parse_number<int64_t>(std::string(word.substr(0, point)) + fraction);
}

class Reader {
public:
    Reader(std::string_view text, const Description& description, Reading* reading)
        : text_(text),
          description_(description),
          reading_(reading),
          values_(description),
          token_of_(values_.of.size()),
          columns_(values_.of.size()),
          sums_(description.sums.size()) {}

    std::optional<std::string> run() try {
        read_parts(description_.parts);
        if (skip_to_line())
            throw Fault{fmt::format("expected the end of the input, found \"{}\"", word().substr(0, 20))};
        return std::nullopt;
    } catch (const Fault& fault) {
        return fmt::format("line {}: {}",
                           1 + std::count(text_.begin(), text_.begin() + static_cast<int64_t>(at_), '\n'), fault.cause);
    }

private:
    // Returns whether there is one.
    bool skip_to_line() {
        while (at_ < text_.size() && is_space(text_[at_])) ++at_;
        return at_ < text_.size();
    }

    bool line_goes_on() {
        while (at_ < text_.size() && is_space(text_[at_]) && text_[at_] != '\n') ++at_;
        return at_ < text_.size() && text_[at_] != '\n';
    }

    // The next one on this line, or on the next line with any if none was read yet. Empty if there is none.
    std::string_view word() {
        if (std::exchange(is_at_line_start_, false)) skip_to_line();
        line_goes_on();
        const size_t begin = at_;
        while (at_ < text_.size() && !is_space(text_[at_])) ++at_;
        const std::string_view found = text_.substr(begin, at_ - begin);
        if (reading_ != nullptr)
            reading_->tokens.push_back({.gap = text_.substr(last_end_, begin - last_end_), .text = found});
        last_end_ = at_;
        return found;
    }

    size_t next_token() const { return reading_ != nullptr ? reading_->tokens.size() : 0; }

    void check_rules(int id, int64_t value) {
        const Variable& variable = description_.variables[id];
        values_.set(id, value);
        for (const Rule& rule : variable.rules) {
            if (rule.text.empty() || !values_.can_apply(rule)) continue;
            const Wide excess = rule.excess.at(values_.of);
            if (rule.kind == Rule::at_most ? excess <= 0 : excess != 0) continue;
            const std::string subject = variable.is_string()    ? variable.name + " has length "
                                        : variable.name.empty() ? "the count is "
                                                                : variable.name + " = ";
            const std::string other =
                rule.shown.terms.empty() ? "" : fmt::format(" = {}", static_cast<int64_t>(rule.shown.at(values_.of)));
            throw Fault{fmt::format("{}{}, but {}{}", subject, number_text(variable, value), rule.text, other)};
        }
        for (size_t i = 0; i < sums_.size(); ++i) {
            const SumRule& sum = description_.sums[i];
            if (sum.what.degree_in(id) == 0 || sum.what.variables().back() != id) continue;
            if ((sums_[i] += sum.what.at(values_.of)) > sum.most.at(values_.of))
                throw Fault{"here the sum passes its bound, but " + sum.text};
        }
    }

    // Returns a number's value, or a string's hash.
    int64_t read_value(int id) {
        const Variable& variable = description_.variables[id];
        const bool is_empty_string = variable.is_string() && variable.range.low == 0 && is_empty_here();
        const std::string_view found = is_empty_string ? "" : word();
        if (found.empty() && !is_empty_string)
            throw Fault{fmt::format("expected {}, found the end of the {}", variable.name,
                                    at_ == text_.size() ? "input" : "line")};
        const std::optional<int64_t> value =
            variable.is_string() ? std::ssize(found) : number_in(found, variable.decimals);
        if (!value) throw Fault{fmt::format("{} must be a number, found \"{}\"", variable.name, found.substr(0, 24))};
        check_rules(id, *value);
        if (reading_ != nullptr && !is_empty_string) note_token(id, *value);
        if (!variable.is_string()) return *value;

        if (const size_t stray = found.find_first_not_of(variable.alphabet); stray != std::string_view::npos) {
            throw Fault{
                fmt::format("{} holds \"{}\", which is not one of {}", variable.name, found[stray], variable.alphabet)};
        }
        if (variable.balanced && !is_balanced(found, variable.alphabet))
            throw Fault{variable.name + " is not balanced"};
        if (!variable.once.empty()) letters_ += found;
        if (!is_in_grid_) check_once(variable);
        return static_cast<int64_t>(std::hash<std::string_view>()(found));
    }

    // An empty string on a line of its own is a blank line, which is taken here.
    bool is_empty_here() {
        if (is_at_line_start_ && at_ > 0 && at_ < text_.size()) ++at_;
        is_at_line_start_ = false;
        return !line_goes_on();
    }

    void note_token(int id, int64_t value) {
        const Variable& variable = description_.variables[id];
        token_of_[id] = next_token() - 1;
        Token& token = reading_->tokens.back();
        token.variable = id;
        token.value = value;
        const int bound = variable.bounded_by == POSITION ? position_counter_ : variable.bounded_by;
        if (bound > 0 && values_.known[bound] != 0) token.bound = static_cast<int64_t>(token_of_[bound]);
        if (!variable.is_string()) return;
        const auto is_linked = [&](const Rule& rule) {
            return !rule.text.empty() && rule.variables.size() > 1 && rule.excess.at(values_.of) == 0;
        };
        const bool is_counted = std::ranges::count_if(variable.rules, is_linked) > 1;
        List letters = list_of(is_counted ? std::ranges::find_if(variable.rules, is_linked)->excess.split(id).second
                                          : Polynomial());
        letters.starts = {token_of_[id]};
        letters.is_letters = true;
        reading_->lists.push_back(std::move(letters));
    }

    void check_once(const Variable& variable) {
        for (const char c : variable.once) {
            const int64_t count = std::ranges::count(letters_, c);
            if (count != 1)
                throw Fault{fmt::format("{} holds {} {} times, but once({},{})", variable.name, c, count, variable.name,
                                        variable.once)};
        }
        letters_.clear();
    }

    List list_of(const Polynomial& count) const {
        if (reading_ == nullptr || description_.unprinted(count) >= 0) return {};
        List list{.count = count};
        for (const int id : count.variables()) {
            if (id != POSITION) list.counters.emplace_back(id, token_of_[id]);
        }
        return list;
    }

    // Calls `read_item` as often as `count` says, or for a range as long as `goes_on` does.
    template <class GoesOn, class ReadItem>
    void read_list(const Polynomial& count, const Part* repeat, GoesOn goes_on, ReadItem read_item) {
        const int unprinted = description_.unprinted(count);
        const Wide length = unprinted < 0 ? count.at(values_.of) : 0;
        List list = list_of(count);
        list.repeat = repeat;
        const int64_t outer_position = values_.of[POSITION];
        const int outer_counter = std::exchange(position_counter_, list.counters.empty() ? -1 : list.counters[0].first);
        int64_t done = 0;
        for (; unprinted < 0 ? done < length : goes_on(); ++done) {
            const size_t before = at_;
            if (reading_ != nullptr) list.starts.push_back(next_token());
            values_.of[POSITION] = done + 1;
            read_item();
            if (at_ == before && (unprinted >= 0 || !skip_to_line() || done > 1'000'000))
                break;  // Nothing but empty lines.
        }
        values_.of[POSITION] = outer_position;
        position_counter_ = outer_counter;
        if (unprinted >= 0) check_rules(unprinted, done);
        list.starts.push_back(next_token());
        if (reading_ != nullptr) reading_->lists.push_back(std::move(list));
    }

    static void check_order(const Variable& variable, const std::vector<int64_t>& values) {
        if (variable.sorted && !std::ranges::is_sorted(values)) throw Fault{variable.name + " is not sorted"};
        if (variable.distinct && has_repeats(values)) throw Fault{variable.name + " has a value twice"};
    }

    void read_line(const Part& line) {
        is_at_line_start_ = true;
        for (const Item& item : line.items) {
            if (item.variable < 0) {
                for (const std::string_view wanted : split(item.literal, ' ')) {
                    if (const std::string_view found = word(); found != wanted)
                        throw Fault{fmt::format(R"(expected "{}", found "{}")", wanted, found.substr(0, 24))};
                }
            } else if (const Variable& variable = description_.variables[item.variable]; variable.is_array) {
                std::vector<int64_t> values;
                read_list(
                    item.length, nullptr, [&] { return is_at_line_start_ ? skip_to_line() : line_goes_on(); },
                    [&] { values.push_back(read_value(item.variable)); });
                check_order(variable, values);
                values_.arrays[item.variable] = std::move(values);
            } else {
                columns_[item.variable].push_back(read_value(item.variable));
            }
        }
        if (!is_at_line_start_ && line_goes_on())
            throw Fault{fmt::format("expected the end of the line, found \"{}\"", word().substr(0, 24))};
    }

    // Whether the next line has the literals of `line` in their places, and as many words unless it has an array.
    bool fits(const Part& line) const {
        std::string_view rest = text_.substr(std::min(text_.size(), text_.find_first_not_of(" \t\r\n", at_)));
        rest = trimmed(rest.substr(0, rest.find('\n')));
        for (const Item& item : line.items) {
            if (item.variable >= 0 && description_.variables[item.variable].is_array) return true;
            const std::string_view found = rest.substr(
                0, item.variable < 0 && rest.starts_with(item.literal + ' ') ? item.literal.size() : rest.find(' '));
            if (item.variable < 0 ? found != item.literal && rest != item.literal : found.empty()) return false;
            rest = rest == item.literal ? "" : trimmed(rest.substr(found.size()));
        }
        return rest.empty() || line.items.empty();
    }

    void check_group(const Group& group) const {
        std::vector<std::vector<int64_t>> rows(columns_[group.columns[0]].size());
        for (const int id : group.columns) {
            for (size_t i = 0; i < std::min(rows.size(), columns_[id].size()); ++i) rows[i].push_back(columns_[id][i]);
        }
        if (group.vertices < 0 && has_repeats(rows))
            throw Fault{"two lines have the same values, but they must be distinct"};
        if (group.vertices < 0) return;
        const int64_t vertices = values_.of[group.vertices];
        for (std::vector<int64_t>& edge : rows) {
            std::ranges::sort(edge);
            if (edge[0] < 0 || edge[1] > vertices) throw Fault{"an edge has an end that is no vertex"};
            if (group.simple && edge[0] == edge[1])
                throw Fault{fmt::format("an edge leads from {} to itself", edge[0])};
        }
        if (group.simple && !group.tree && has_repeats(rows)) throw Fault{"an edge is there twice"};
        if (!group.connected) return;
        Components components(std::min<int64_t>(vertices, std::ssize(rows) + 1) + 1);
        int64_t pieces = vertices;
        for (size_t i = 0; i < rows.size() && vertices <= std::ssize(rows) + 1; ++i)
            pieces -= components.join(rows[i][0], rows[i][1]) ? 1 : 0;
        if (pieces > 1) throw Fault{group.tree ? "the edges form no tree" : "the graph is not connected"};
    }

    // A repeat without a count ends before a line of literals that follows it, or leaves one line for each that does.
    bool repeat_goes_on(std::span<const Part> following) {
        const auto is_literal = [](const Item& item) { return item.variable < 0; };
        if (!following.empty() && following[0].kinds.empty() && std::ranges::all_of(following[0].items, is_literal))
            return !fits(following[0]) && skip_to_line();
        size_t at = at_;
        for (size_t i = 0; i < following.size(); ++i) at = text_.find('\n', text_.find_first_not_of(" \t\r\n", at));
        return text_.find_first_not_of(" \t\r\n", at) != std::string_view::npos;
    }

    void read_repeat(const Part& repeat, std::span<const Part> following) {
        for (const int id : repeat.columns) columns_[id].clear();
        is_in_grid_ = repeat.is_grid;
        read_list(
            repeat.count, &repeat, [&] { return repeat_goes_on(following); },
            [&] {
                for (const int id : repeat.columns) values_.known[id] = 0;
                const auto kind = repeat.kinds.size() == 1
                                      ? repeat.kinds.begin()
                                      : std::ranges::find_if(repeat.kinds, [&](auto& parts) { return fits(parts[0]); });
                read_parts(kind != repeat.kinds.end() ? *kind : repeat.kinds[0]);
            });
        if (std::exchange(is_in_grid_, false) && repeat.is_grid) check_once(description_.variables[repeat.columns[0]]);
        for (const int id : repeat.columns) check_order(description_.variables[id], columns_[id]);
        for (const Group& group : repeat.groups) check_group(group);
    }

    void read_parts(std::span<const Part> parts) {
        for (size_t i = 0; i < parts.size(); ++i)
            parts[i].kinds.empty() ? read_line(parts[i]) : read_repeat(parts[i], parts.subspan(i + 1));
    }

    std::string_view text_;
    const Description& description_;
    Reading* reading_;
    size_t at_ = 0, last_end_ = 0;
    bool is_at_line_start_ = true, is_in_grid_ = false;
    Values values_;
    std::vector<size_t> token_of_;  // Where each variable was last read.
    int position_counter_ = -1;     // The variable that counts the innermost list.
    std::vector<std::vector<int64_t>> columns_;
    std::vector<Wide> sums_;
    std::string letters_;  // Those that a `once` has yet to be checked on.
};

}  // namespace

std::optional<std::string> fault_in(std::string_view text, const Description& description, Reading* reading) {
    return Reader(text, description, reading).run();
}

}  // namespace judge
