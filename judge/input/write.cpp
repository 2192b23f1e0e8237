#include "input/write.hpp"

#include <cmath>
#include <map>
#include <set>

#include "input/bounds.hpp"
#include "input/graphs.hpp"
#include "input/read.hpp"
#include "support/bytes.hpp"

namespace judge {
namespace {

constexpr Bytes LARGEST_INPUT = 128 * MB;
constexpr int64_t FEW_CASES = 5, SIZE_IN_MANY_CASES = 4;
constexpr uint64_t ATTEMPTS = 300;

// The values so far leave no room for this variable.
struct DeadEnd {
    int variable;
};

Wide floor_of(Wide top, Wide bottom) { return top / bottom - (top % bottom != 0 && (top < 0) != (bottom < 0) ? 1 : 0); }

// Moves equal values apart, and keeps their order.
bool spread(std::vector<int64_t>& values, Range range, Random& random) {
    if (Wide{range.span()} + 1 < std::ssize(values)) return false;
    std::vector<size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    std::ranges::stable_sort(order, {}, [&](size_t i) { return values[i]; });
    Wide last = Wide{range.low} - 1;
    for (size_t rank = 0; rank < order.size(); ++rank) {
        last = std::clamp<Wide>(values[order[rank]], last + 1, Wide{range.high} - (order.size() - 1 - rank));
        values[order[rank]] = static_cast<int64_t>(last);
    }
    return true;
}

class Writer {
public:
    Writer(const Description& description, const Style& style, uint64_t seed, std::stop_token stop)
        : stop_(std::move(stop)),
          description_(description),
          style_(style),
          random_(seed),
          values_(description),
          used_(description.sums.size()) {}

    Written run() {
        write_parts(description_.parts);
        return std::move(written_);
    }

private:
    // ---- Single values ----

    Range range_of(int id) {
        Range range = description_.variables[id].range;
        for (const Rule& rule : description_.variables[id].rules) {
            if (rule.kind != Rule::at_most || rule.variables.size() == 1 || !values_.can_apply(rule)) continue;
            const auto excess_at = [&](int64_t value) {
                values_.of[id] = value;
                return rule.excess.at(values_.of);
            };
            const Wide rest = excess_at(0), slope = excess_at(1) - rest;
            if (slope == 0 || rule.excess.degree_in(id) > 1) {
                range = narrowed(range, [&](int64_t value) { return excess_at(value) <= 0; });
            } else if (slope > 0) {
                range.high = static_cast<int64_t>(std::clamp<Wide>(floor_of(-rest, slope), INT64_MIN, range.high));
            } else {
                range.low = static_cast<int64_t>(std::clamp<Wide>(-floor_of(-rest, -slope), range.low, INT64_MAX));
            }
            if (range.is_empty()) throw DeadEnd{id};
        }
        return within_sums(id, range);
    }

    // Leaves enough for the cases that are still to come; with the most cases, an equal share.
    Range within_sums(int id, Range range) {
        for (size_t i = 0; i < used_.size(); ++i) {
            const SumRule& sum = description_.sums[i];
            if (sum.what.degree_in(id) == 0) continue;
            std::vector<int64_t> values = values_.of, lows = values;
            for (const int other : sum.what.variables()) lows[other] = description_.variables[other].range.low;
            for (const int other : sum.what.variables()) values[other] = other > id ? lows[other] : values[other];
            const Wide left = sum.most.at(values_.of) - used_[i], later = count_ - values_.of[POSITION];
            const Wide share = style_.cases == Style::most_cases ? left / (later + 1)
                                                                 : left - later * std::max<Wide>(0, sum.what.at(lows));
            range = narrowed(range, [&](int64_t value) { return values[id] = value, sum.what.at(values) <= share; });
            if (range.is_empty()) throw DeadEnd{id};
        }
        return range;
    }

    // Enough cases of the largest size to use up the sums, or else as many as there may be.
    int64_t cases_to_fill() const {
        std::vector<int64_t> highs;
        highs.reserve(description_.variables.size());
        for (const Variable& variable : description_.variables) highs.push_back(variable.range.high);
        Wide cases = INT64_MAX;
        for (const SumRule& sum : description_.sums)
            cases = std::min(cases, sum.most.at(highs) / std::max<Wide>(1, sum.what.at(highs)));
        return static_cast<int64_t>(std::max<Wide>(cases, 1));
    }

    int64_t draw_size(int id, Range range) {
        const Variable& variable = description_.variables[id];
        Pattern pattern = style_.patterns[id];
        int64_t most = style_.reach.size;
        if (variable.counts_cases && style_.cases == Style::few_cases)
            most = most > 100 ? 2 : std::min(most + 1, FEW_CASES);
        if (variable.counts_cases && style_.cases == Style::largest_cases) most = cases_to_fill();
        if (style_.cases == Style::most_cases && most < INT64_MAX && !variable.counts_cases && count_ > 1)
            most = std::min(most, SIZE_IN_MANY_CASES);
        if (style_.scale < 1 && (!variable.counts_cases || style_.cases == Style::most_cases))
            most = std::llround(static_cast<double>(variable.range.high) * style_.scale);
        if (pattern.kind == Pattern::middle && !variable.is_string()) most = std::llround(2 * std::sqrt(range.high));
        // Above a least size of its own, as for the edges of a connected graph, there is still some choice.
        range.high = std::min(range.high, std::max<int64_t>(most, range.low + (most < 1000 ? most - 1 : 0)));
        if (variable.is_string())
            pattern = {style_.reach.size > 1000 || random_.one_in(3) ? Pattern::highest : Pattern::uniform};
        int64_t size = pattern.kind == Pattern::middle ? range.high : pattern.pick(range, 0, 1, random_);
        if (variable.balanced && size % 2 == 1) size += size > range.low ? -1 : 1;
        if (!variable.counts_cases) written_.reach.size = std::max(written_.reach.size, size);
        return size;
    }

    int64_t draw_number(int id, Range range, bool is_any) {
        const Variable& variable = description_.variables[id];
        const int64_t plainest = range.plainest(), magnitude = style_.reach.magnitude;
        if (variable.bounded_by < 0 && variable.decimals == 0) {
            range = {static_cast<int64_t>(std::max<Wide>(range.low, Wide{plainest} - magnitude)),
                     static_cast<int64_t>(std::min<Wide>(range.high, Wide{plainest} + magnitude))};
        }
        Pattern pattern = is_any ? Pattern{} : style_.patterns[id];
        if (pattern.kind == Pattern::widest && variable.opens_range) pattern.kind = Pattern::lowest;
        const int64_t value = pattern.pick(range, values_.of[POSITION] - 1, count_, random_);
        if (variable.bounded_by < 0)
            written_.reach.magnitude = std::max(written_.reach.magnitude, std::abs(value / 2 - plainest / 2) * 2);
        return value;
    }

    bool keeps_rules(int id) {
        return std::ranges::all_of(description_.variables[id].rules, [&](const Rule& rule) {
            return !values_.can_apply(rule) ||
                   (rule.kind == Rule::at_most ? rule.excess.at(values_.of) <= 0 : rule.excess.at(values_.of) != 0);
        });
    }

    int64_t draw(int id, bool is_any = false) {
        const Variable& variable = description_.variables[id];
        const Range range = range_of(id);
        values_.set(id, variable.is_size ? draw_size(id, range) : draw_number(id, range, is_any));
        for (int tries = 0; contains_differs(variable) && !keeps_rules(id); ++tries) {
            if (tries == 20) throw DeadEnd{id};
            values_.of[id] = values_.of[id] < range.high ? values_.of[id] + 1 : range.low;
        }
        for (size_t i = 0; i < used_.size(); ++i) {
            const Polynomial& what = description_.sums[i].what;
            if (what.degree_in(id) > 0 && what.variables().back() == id) used_[i] += what.at(values_.of);
        }
        return values_.of[id];
    }

    static bool contains_differs(const Variable& variable) {
        return std::ranges::count(variable.rules, Rule::differs, &Rule::kind) > 0;
    }

    // ---- Lists ----

    int64_t length_of(const Polynomial& count) {
        if (const int id = description_.unprinted(count); id >= 0) draw(id);
        const Wide length = count.at(values_.of);
        require_room(2 * length, count.variables().empty() ? POSITION : count.variables().back());
        return static_cast<int64_t>(std::max<Wide>(length, 0));
    }

    // Only the largest inputs count on every later repetition being as long as this one.
    void require_room(Wide bytes, int id) const {
        const bool is_steady = style_.reach.size == INT64_MAX && description_.sums.empty();
        if (std::ssize(written_.text) + times(bytes, is_steady ? count_ - values_.of[POSITION] + 1 : 1) <=
            LARGEST_INPUT.count)
            return;
        description_.fail_at(
            description_.variables[id].place,
            fmt::format("the input would be over {}; give this a bound, or its sum", size_text(LARGEST_INPUT)));
    }

    template <class Step>
    void for_each_position(int64_t count, Step step) {
        const int64_t outer_position = values_.of[POSITION], outer_count = std::exchange(count_, count);
        for (int64_t position = 0; position < count; ++position) {
            throw_if_stopped(stop_);
            values_.of[POSITION] = position + 1;
            step(position);
        }
        values_.of[POSITION] = outer_position;
        count_ = outer_count;
    }

    std::vector<int64_t> draw_list(int id, int64_t count) {
        const Variable& variable = description_.variables[id];
        std::vector<int64_t> list(count);
        Range widest{};
        for_each_position(count, [&](int64_t position) {
            if (position + 1 == count) widest = range_of(id);
            list[position] = draw(id);
        });
        if (variable.distinct && !spread(list, widest, random_)) throw DeadEnd{id};
        if (variable.sorted) std::ranges::sort(list);
        return list;
    }

    // ---- Strings ----

    std::string balanced_word(const Variable& variable, Pattern pattern, int64_t length) {
        std::string word, open;
        while (std::ssize(word) < length) {
            const bool wants_open = pattern.kind == Pattern::only ? pattern.step == 0 : random_.one_in(2);
            if (open.empty() || (wants_open && std::ssize(word) + std::ssize(open) + 2 <= length)) {
                const size_t pair = 2 * random_.below(variable.alphabet.size() / 2);
                word += variable.alphabet[pair];
                open += variable.alphabet[pair + 1];
            } else {
                word += open.back();
                open.pop_back();
            }
        }
        return word;
    }

    // The rows of a grid as one string, or a single word.
    std::string draw_letters(int id, int64_t rows, int64_t width) {
        const Variable& variable = description_.variables[id];
        const Pattern pattern = style_.patterns[id];
        require_room(Wide{rows} * width, id);
        if (variable.balanced && rows == 1) return balanced_word(variable, pattern, width);
        std::string alphabet = variable.alphabet, letters(rows * width, ' ');
        std::erase_if(alphabet, [&](char c) {
            return contains(variable.once, {&c, 1}) && variable.once.size() < variable.alphabet.size();
        });
        if (pattern.kind == Pattern::narrow && random_.one_in(3)) random_.shuffle(alphabet);
        const bool favours_first =
            pattern.kind == Pattern::narrow && random_.one_in(2);  // As a maze needs, to be open.
        const Range choice{0, std::ssize(alphabet) - 1};
        for (int64_t i = 0; i < std::ssize(letters); ++i) {
            const int64_t row = i / width, column = i % width;
            const bool is_wall =
                pattern.kind == Pattern::snake && row % 2 == 1 && column != (row % 4 == 1 ? width - 1 : 0);
            const int64_t place = pattern.kind == Pattern::alternating ? row + column : i;
            const int64_t letter = is_wall ? std::min(choice.high, 1 - pattern.step)
                                           : pattern.pick(choice, place, std::ssize(letters), random_);
            letters[i] = alphabet[favours_first && random_.one_in(2) ? 0 : letter];
        }
        if (variable.once.size() > letters.size()) throw DeadEnd{id};
        std::set<size_t> taken;
        for (const char c : variable.once) {  // In a regular grid, the first two lie in opposite corners.
            const bool is_cornered = pattern.kind > Pattern::narrow && taken.size() < 2;
            size_t place = !is_cornered ? random_.below(letters.size()) : taken.empty() ? 0 : letters.size() - 1;
            while (!taken.insert(place).second) place = (place + 1) % letters.size();
            letters[place] = c;
        }
        return letters;
    }

    // ---- Lines ----

    using Columns = std::map<int, std::vector<int64_t>>;

    void put(int id, int64_t value) {
        const Variable& variable = description_.variables[id];
        values_.set(id, value);
        written_.text += variable.is_string() ? draw_letters(id, 1, value) : number_text(variable, value);
        written_.text += ' ';
    }

    void write_line(const Part& line, const Columns& prepared) {
        for (const Item& item : line.items) {
            const int id = item.variable;
            if (id < 0) {
                written_.text += item.literal + ' ';
            } else if (description_.variables[id].is_array) {
                values_.arrays[id] = draw_list(id, length_of(item.length));
                for (const int64_t value : values_.arrays[id]) put(id, value);
            } else {
                put(id, prepared.contains(id) ? prepared.at(id)[values_.of[POSITION] - 1] : draw(id));
            }
        }
        if (written_.text.ends_with(' ')) written_.text.pop_back();
        written_.text += '\n';
    }

    void prepare_edges(const Group& graph, int64_t count, Columns& prepared) {
        const int from = graph.columns[0], to = graph.columns[1];
        const int64_t first = std::min<int64_t>(description_.variables[from].range.low, 1);
        const Edges edges = make_edges(graph, style_.graph, values_.of[graph.vertices], count, random_);
        if (std::ssize(edges) != count) throw DeadEnd{from};
        for (const auto& [a, b] : edges) {
            values_.set(from, first + a);
            values_.set(to, first + b);
            const bool is_backward = !keeps_rules(from) || !keeps_rules(to);  // As under a rule u < v.
            prepared[from].push_back(first + (is_backward ? b : a));
            prepared[to].push_back(first + (is_backward ? a : b));
        }
    }

    void prepare_tuples(const Group& group, int64_t count, Columns& prepared) {
        std::set<std::vector<int64_t>> taken;
        std::vector<int> in_order = group.columns;
        std::ranges::sort(in_order);
        for_each_position(count, [&](int64_t) {
            std::vector<int64_t> tuple;
            for (int tries = 0; tuple.empty() || !taken.insert(tuple).second; ++tries) {
                if (tries == 200) throw DeadEnd{in_order[0]};
                tuple.clear();
                for (const int id : in_order) tuple.push_back(draw(id, tries > 5));
            }
            for (size_t i = 0; i < tuple.size(); ++i) prepared[in_order[i]].push_back(tuple[i]);
        });
    }

    void write_grid(int id, int64_t rows) {
        const int64_t width = draw(id);
        const std::string letters = draw_letters(id, rows, width);
        for (int64_t row = 0; row < rows; ++row) written_.text.append(letters, row * width, width) += '\n';
    }

    void write_repeat(const Part& repeat) {
        const int64_t count = length_of(repeat.count), kinds = std::ssize(repeat.kinds);
        const auto forget_columns = [&] {
            for (const int id : repeat.columns) values_.known[id] = 0;
        };
        const auto is_steady = [](const Rule& rule) { return rule.variables[0] != POSITION; };
        if (const Variable* row = repeat.is_grid ? &description_.variables[repeat.columns[0]] : nullptr;
            row != nullptr && !row->balanced && std::ranges::all_of(row->rules, is_steady)) {
            return write_grid(repeat.columns[0], count);
        }
        // What a shape binds together is drawn for all lines at once.
        Columns prepared;
        forget_columns();
        for (const Group& group : repeat.groups)
            group.vertices >= 0 ? prepare_edges(group, count, prepared) : prepare_tuples(group, count, prepared);
        for (const int id : repeat.columns) {
            const Variable& variable = description_.variables[id];
            forget_columns();
            if ((variable.sorted || variable.distinct) && !variable.is_string() && !prepared.contains(id))
                prepared[id] = draw_list(id, count);
        }
        for_each_position(count, [&](int64_t position) {
            forget_columns();
            const int64_t kind = style_.kind >= 0    ? style_.kind % kinds
                                 : style_.kind == -2 ? position * kinds / count
                                                     : random_.in({0, kinds - 1});
            write_parts(repeat.kinds[kind], prepared);
        });
    }

    void write_parts(const std::vector<Part>& parts, const Columns& prepared = {}) {
        for (const Part& part : parts) part.kinds.empty() ? write_line(part, prepared) : write_repeat(part);
    }

    std::stop_token stop_;
    const Description& description_;
    const Style& style_;
    Random random_;
    Values values_;
    std::vector<Wide> used_;  // Of each sum.
    int64_t count_ = 1;       // Of the innermost list.
    Written written_;
};

}  // namespace

Written write_input(const Description& description, const Style& style, uint64_t seed, const std::stop_token& stop) {
    Random random(seed);
    Style tried = style;
    std::string fault;
    size_t place = 0;
    for (uint64_t attempt = 0, wasted = 0; attempt < ATTEMPTS && wasted < LARGEST_INPUT.count / 4; ++attempt) {
        try {
            Written written = Writer(description, tried, random.bits(), stop).run();
            const std::optional<std::string> found = fault_in(written.text, description);
            if (!found) return written;
            fault = *found;
            wasted += written.text.size();
        } catch (const DeadEnd& end) {
            fault = "no value is left for this";
            place = description.variables[end.variable].place;
            wasted += std::min<uint64_t>(tried.reach.size, description.variables[end.variable].range.span());
        }
        // The style may be what leaves no room, so it gives way by and by.
        if (attempt > 0)
            tried = varied_style(
                description,
                {.size = std::min(style.reach.size, std::max<int64_t>(tried.reach.size / 2, 2 + random.in({0, 30})))},
                random);
        if (attempt > 20) tried.reach.size = 1 + random.in({0, 30});
    }
    description.fail_at(place, "found no input that keeps every rule; " + fault);
}

Written input_for_seed(const Description& description, uint64_t seed, Reach most, uint64_t attempt) {
    const auto step = static_cast<int64_t>(seed % 100), round = static_cast<int64_t>(seed / 100 % 20);
    const int64_t rare = round == 19 ? 1'000'000 : round % 5 == 4 ? 2000 : 300;
    const int64_t size = step < 80 ? 1 + step / 8 : step < 95 ? 10 + (step - 80) : step < 99 ? 25 * (step - 94) : rare;
    Random random(Random(seed).bits() + attempt);
    most.size = std::min(most.size, size + static_cast<int64_t>(attempt / 10));
    for (;; most.size /= 10) {
        try {
            const Style style = varied_style(description, most, random);
            return write_input(description, style, random.bits());
        } catch (const Error&) {  // Several large sizes together may be too much.
            if (most.size < 100) throw;
        }
    }
}

}  // namespace judge
