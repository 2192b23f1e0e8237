// The last step of inferring a description: it proposes rules, and keeps those under which every sample is valid.
#include "input/infer.hpp"

#include <array>

#include "input/fields.hpp"
#include "input/read.hpp"

namespace judge {
namespace {

constexpr int64_t BILLION = 1'000'000'000;

// How far the bounds go.
enum class Bounds { as_sampled, smaller, larger_sizes, larger_values, as_generated, loose };

struct Guess {
    std::string rule;
    bool may_be_chance = false;
    std::string weaker;  // What is left of it when it is dropped.
    int field = -1;      // That it bounds, if it stands in for the field's own bounds.
};

// What the tokens of a field have in common.
struct Seen {
    explicit Seen(const Field& field) {
        for (const Words& tokens : field.seen) {
            for (const std::string& token : tokens) add(token);
        }
        is_text |= !field.letters.empty() && longest > 1;
        if (count == 0) low = high = 1;
    }

    void add(const std::string& token) {
        const size_t point = std::min(token.find('.'), token.size());
        const std::string whole = token.substr(0, point), fraction = token.substr(std::min(point + 1, token.size()));
        const std::optional<int64_t> number = parse_number<int64_t>(whole);
        const bool is_real = point < token.size() && !fraction.empty() && fraction.size() <= 9 &&
                             parse_number<uint32_t>(fraction) && whole.size() < 10;
        is_text |= !number || (std::to_string(*number) != whole && whole != "-0") ||
                   (point < token.size() && !is_real) || *number == INT64_MIN;
        decimals = std::max(decimals, fraction.size());
        low = std::min(low, number.value_or(0) - (is_real && whole[0] == '-' ? 1 : 0));
        high = std::max(high, number.value_or(0) + (is_real ? 1 : 0));
        shortest = std::min<int64_t>(shortest, std::ssize(token));
        longest = std::max<int64_t>(longest, std::ssize(token));
        for (const char c : token) ++letters[static_cast<unsigned char>(c)];
        ++count;
    }

    // Letters in their own order; signs by how common they are, since the first is the plainest.
    std::string alphabet() const {
        std::string used, text;
        for (char c = '!'; c <= '~'; ++c) used.append(letters[c] > 0 ? 1 : 0, c);
        std::ranges::stable_sort(used, std::greater(), [&](char c) {
            return is_letter(c) || is_digit(c) || contains("()[]{}", {&c, 1}) ? 0 : letters[c];
        });
        for (const char c : used) text += contains("]\\-", {&c, 1}) ? std::string{'\\', c} : std::string{c};
        return text;
    }

    bool is_text = false;
    int64_t low = INT64_MAX, high = INT64_MIN, shortest = INT64_MAX, longest = 0;
    size_t decimals = 0, count = 0;
    std::array<size_t, 256> letters{};
};

class Inference {
public:
    Inference(const Words& samples, const Format& format, bool is_generated, const std::stop_token& stop)
        : samples_(samples),
          skeleton_(skeleton_of(format)),
          fields_(skeleton_.fields),
          is_generated_(is_generated),
          stop_(stop) {
        for (const Field& field : fields_) seen_.emplace_back(field);
        bound_of_.resize(fields_.size());
    }

    // Returns false if not even the bare format holds.
    bool guess_rules(bool only_indices) {
        if (!holds("")) return false;
        for (size_t i = 0; i < fields_.size(); ++i) guess_index(i);
        for (size_t i = 0; i < fields_.size() && !only_indices; ++i) {
            seen_[i].is_text ? guess_letters(i) : guess_order(i);
            if (i > 0 && fields_[i - 1].line == fields_[i].line) guess_pair(i - 1, i);
        }
        return true;
    }

    std::optional<Description> description(Bounds bounds, const Guess* dropped = nullptr,
                                           const std::string& more = "") const try {
        Words rules;
        const auto is_dropped = [&](const Guess& guess) {
            return &guess == dropped || (bounds == Bounds::larger_values && guess.may_be_chance && guess.field >= 0);
        };
        for (size_t i = 0; i < fields_.size(); ++i) {
            const auto frees_it = [&](const Guess& guess) {
                return guess.field == static_cast<int>(i) && is_dropped(guess);
            };
            const bool is_freed = std::ranges::any_of(guesses, frees_it);
            rules.push_back(
                bounds_text(i, is_freed && bounds == Bounds::as_sampled ? Bounds::larger_sizes : bounds, is_freed));
        }
        for (const Guess& guess : guesses) rules.push_back(is_dropped(guess) ? guess.weaker : guess.rule);
        rules.push_back(more);
        std::erase(rules, "");
        return parse_description(skeleton_.format + " | " + joined(rules, "; "));
    } catch (const Error&) {
        return std::nullopt;
    }

    std::vector<Guess> guesses;

private:
    static int64_t round_up(int64_t value) {
        int64_t power = 10;
        while (power < value && power <= INT64_MAX / 10) power *= 10;
        return std::max(power, value);
    }

    static std::string number(int64_t value) {
        std::string text = std::to_string(value);
        const size_t zeros = text.size() - 1 - text.find_last_not_of('0');
        return value != 0 && zeros >= 4 ? fmt::format("{}e{}", text.substr(0, text.size() - zeros), zeros) : text;
    }

    static Range size_range(Range seen, Bounds bounds) {
        switch (bounds) {
            case Bounds::smaller: return {std::min<int64_t>(seen.low, 1), std::max<int64_t>(seen.high, 12)};
            case Bounds::larger_sizes: return {std::min<int64_t>(seen.low, 3), std::max<int64_t>(seen.high, 100)};
            case Bounds::as_generated: return {seen.low <= 3 ? seen.low : 1, seen.high};
            case Bounds::loose: return {0, seen.high};
            default: return {std::min<int64_t>(seen.low, 3), std::max<int64_t>(seen.high, 12)};
        }
    }

    Range value_range(size_t i, Bounds bounds) const {
        Range range{seen_[i].low, seen_[i].high};
        const bool is_single = fields_[i].role == Field::single;
        if (bounds == Bounds::loose) return {std::min<int64_t>(range.low, 0), std::max<int64_t>(range.high, 0)};
        if (bounds == Bounds::as_generated) {  // A wide range seldom shows its lowest value.
            const bool is_near_1 = range.low > 3 && range.low < range.high / static_cast<int64_t>(std::clamp<size_t>(
                                                                                 seen_[i].count / 5, 2, 20));
            return {is_near_1 ? 1 : range.low, range.high > round_up(range.high) / 10 * 9 && range.high > 1000
                                                   ? round_up(range.high)
                                                   : range.high};
        }
        range.low = std::min<int64_t>(range.low, is_single && bounds != Bounds::smaller ? 2 : 1);
        const bool is_flag = range.high <= 1 && range.low >= -1;
        if (bounds == Bounds::larger_sizes && !is_flag) range.high = round_up(range.high);
        if (bounds == Bounds::larger_values && !is_flag)
            range.high = std::max(range.high, seen_[i].decimals > 0 ? 1000 : BILLION);
        if (range.low < 0)
            range = {std::min(range.low, -range.high), std::max(range.high, range.high > 0 ? -range.low : 0)};
        return range;
    }

    std::string bounds_text(size_t i, Bounds bounds, bool is_freed) const {
        const Field& field = fields_[i];
        const Seen& seen = seen_[i];
        if (seen.is_text) {
            const bool is_steady = seen.shortest == seen.longest && seen.count > 2;
            const Range length = is_steady && bounds != Bounds::loose
                                     ? Range{seen.longest, seen.longest}
                                     : size_range({seen.shortest, seen.longest}, bounds);
            return fmt::format("{}=[{}]{{{}}}", field.name, seen.alphabet(),
                               !field.letters.empty()
                                   ? field.letters
                                   : fmt::format("{}..{}", std::max<int64_t>(length.low, 1), length.high));
        }
        const bool is_size = field.is_size || contains(bound_of_, field.name);
        Range range = is_size ? size_range({seen.low, seen.high}, bounds) : value_range(i, bounds);
        const bool is_count_of_cases = i == 0 && skeleton_.format.starts_with(field.name + "; " + field.name + "*(");
        if (is_count_of_cases)
            range.low = skeleton_.has_cases || is_generated_ || bounds == Bounds::smaller ? 1 : range.low;
        if (is_count_of_cases && is_generated_)
            range.low = std::min<int64_t>(fewest_first_numbers(), 3) == 2 && !skeleton_.has_cases ? 2 : 1;
        if (!bound_of_[i].empty() && !is_freed) return seen.low <= 0 ? fmt::format("{}<={}", seen.low, field.name) : "";
        const std::string real = seen.decimals > 0 ? fmt::format("; real({},{})", field.name, seen.decimals) : "";
        return fmt::format("{}{}<={}{}", range.low == 1 ? "" : number(range.low) + "<=", field.name, number(range.high),
                           real);
    }

    int64_t fewest_first_numbers() const {
        int64_t fewest = INT64_MAX;
        for (const std::string& sample : samples_) fewest = std::min<int64_t>(fewest, std::atoll(sample.c_str()));
        return fewest;
    }

    bool holds(const std::string& rule) const {
        const std::optional<Description> tried = description(Bounds::loose, nullptr, rule);
        return tried && std::ranges::none_of(samples_, [&](const std::string& sample) {
                   throw_if_stopped(stop_);
                   return fault_in(sample, *tried).has_value();
               });
    }

    bool propose(const std::string& rule, bool may_be_chance = false, const std::string& weaker = "") {
        if (!holds(rule)) return false;
        guesses.push_back({.rule = rule, .may_be_chance = may_be_chance, .weaker = weaker});
        return true;
    }

    bool is_whole(size_t i) const { return !seen_[i].is_text && seen_[i].decimals == 0; }

    // An earlier number that this one never passes, provided that it comes near enough for that to mean something.
    void guess_index(size_t i) {
        const Field& field = fields_[i];
        if (!is_whole(i) || field.is_size || seen_[i].low < -1) return;
        const bool from_0 = seen_[i].low == 0;
        if (field.count.ends_with("-1") && seen_[i].high > 1 && propose(field.name + (from_0 ? "<#" : "<=#")) &&
            field.role != Field::column) {
            bound_of_[i] = "#";
            return;
        }
        if (!guesses.empty() && guesses.back().rule.starts_with(field.name + '<')) guesses.pop_back();
        std::vector<size_t> earlier;
        for (size_t j = skeleton_.has_cases ? 1 : 0; j < i; ++j) {
            const bool may_count =
                fields_[j].is_size || (field.role != Field::single && fields_[j].name.find_first_of("nm") == 0);
            if (fields_[j].role == Field::single && is_whole(j) && may_count) earlier.push_back(j);
        }
        // Queries point into the array, and seldom at each other.
        std::stable_partition(earlier.begin(), earlier.end(),
                              [&](size_t j) { return field.role != Field::column || fields_[j].name != field.count; });
        for (const size_t j : earlier) {
            const std::string& size = fields_[j].name;
            const bool comes_near = seen_[i].high >= seen_[j].low * (is_generated_ ? 0.8 : 0.3) && seen_[i].high > 1;
            const bool is_weight = i >= 2 && fields_[i - 2].line == field.line && !bound_of_[i - 2].empty();
            const bool is_just_small =
                skeleton_.cases < 3 && (is_weight || (field.role == Field::array && field.count == size));
            if (!comes_near ||
                !((from_0 && propose(field.name + '<' + size)) || propose(field.name + "<=" + size, is_just_small)))
                continue;
            bound_of_[i] = size;
            guesses.back().field = static_cast<int>(i);
            return;
        }
    }

    void guess_order(size_t i) {
        const Field& field = fields_[i];
        if (field.role == Field::single || field.is_size) return;
        const bool is_alone = std::ranges::count(fields_, field.line, &Field::line) == 1;
        if (!is_alone && !is_generated_) return;
        const std::string& name = field.name;
        size_t pairs = 0;
        for (const Words& tokens : field.seen) pairs += std::max<size_t>(tokens.size(), 1) - 1;
        if (field.role == Field::column && skeleton_.format.find(field.count + "*(") < 4) pairs = seen_[i].count - 1;
        if (pairs < 2) return;
        const bool is_parents = bound_of_[i] == "#";
        propose("sorted(" + name + ")", pairs < 4 || is_parents);
        if (is_parents || bound_of_[i] != field.count || !propose("perm(" + name + ")", pairs < 4))
            propose("distinct(" + name + ")", true);
    }

    void guess_letters(size_t i) {
        const std::string& name = fields_[i].name;
        std::string once;
        for (char c = '!'; c <= '~'; ++c) {
            const bool is_mark = seen_[i].letters[c] == skeleton_.cases &&
                                 (is_generated_ || (fields_[i].role == Field::column && !is_digit(c) &&
                                                    to_lower(c) == c + (is_letter(c) ? 32 : 0)));
            if (is_mark && !contains("),", {&c, 1}) && holds(fmt::format("once({},{})", name, c))) once += c;
        }
        if (!once.empty()) propose(fmt::format("once({},{})", name, once));
        if (seen_[i].letters['('] > 0) propose("balanced(" + name + ")");
    }

    void guess_pair(size_t left, size_t right) {
        const Field& field = fields_[left];
        if (!is_whole(left) || !is_whole(right) || field.is_size || fields_[right].is_size ||
            fields_[right].role == Field::array)
            return;
        const std::string &a = field.name, &b = fields_[right].name, &size = bound_of_[left];
        const bool is_first_pair = left == 0 || fields_[left - 1].line != field.line;
        const bool are_ends = field.role == Field::column && is_first_pair && !size.empty() && size == bound_of_[right];
        const auto graph = [&](const char* shape) { return fmt::format("{}({},{},{})", shape, size, a, b); };
        const bool is_tree = are_ends && field.count == size + "-1" && propose(graph("tree"));
        // A value beside an index is not compared with it.
        const bool are_alike =
            size == bound_of_[right] && (is_first_pair || !size.empty() || field.role == Field::single);
        const bool is_ordered =
            are_alike && !is_tree && (propose(a + '<' + b, true, a + "<=" + b) || propose(a + "<=" + b));
        if (is_tree && is_generated_) propose(a + '<' + b) || propose(b + '<' + a);
        if (is_tree) return;
        if (are_ends) {
            if (!propose(graph("simple"), is_ordered) && !is_ordered) propose(a + "!=" + b);
            propose(graph("connected"), true);
        } else if (field.role == Field::column && is_first_pair && seen_[left].count > 2) {
            propose(fmt::format("distinct({},{})", a, b), is_ordered);
        }
    }

    const Words& samples_;
    Skeleton skeleton_;
    const std::vector<Field>& fields_;
    bool is_generated_;
    std::stop_token stop_;
    std::vector<Seen> seen_;
    Words bound_of_;  // For each field, the size that it is an index into.
};

}  // namespace

std::vector<Variant> infer_from_samples(const Words& samples, const std::stop_token& stop, int64_t effort) {
    const std::optional<Format> format = find_format(samples, stop, effort);
    if (!format) return {};
    Inference inference(samples, *format, false, stop);
    if (!inference.guess_rules(false)) return {};
    std::vector<Variant> variants;
    const auto add = [&](const std::optional<Description>& description, const std::string& dropped,
                         bool goes_far = false) {
        const bool is_new =
            description && (variants.empty() ? dropped.empty() : description->text != variants[0].description.text);
        if (is_new) variants.push_back({.description = *description, .dropped = dropped, .goes_far = goes_far});
    };
    add(inference.description(Bounds::as_sampled), "");
    for (const Guess& guess : inference.guesses) {
        if (guess.may_be_chance) add(inference.description(Bounds::as_sampled, &guess), guess.rule);
    }
    add(inference.description(Bounds::smaller), "that sizes and single numbers are no smaller than in the samples");
    add(inference.description(Bounds::larger_sizes), "that sizes stay near the samples'", true);
    add(inference.description(Bounds::larger_values), "that values stay within the samples'", true);
    return variants;
}

std::optional<Description> learn_from_generated(const Words& inputs, bool loose, const std::stop_token& stop,
                                                int64_t effort) {
    const std::optional<Format> format = find_format(inputs, stop, effort);
    if (!format) return std::nullopt;
    Inference inference(inputs, *format, true, stop);
    return inference.guess_rules(loose) ? inference.description(loose ? Bounds::loose : Bounds::as_generated)
                                        : std::nullopt;
}

Words split_into_cases(const std::string& input, const std::stop_token& stop, int64_t effort) {
    const std::optional<Format> format = find_format({input}, stop, effort, Format::counted);
    Words cases;
    for (const Instance& instance : format ? format->instances : std::vector<Instance>{}) {
        std::string& text = cases.emplace_back();
        for (const Section& section : instance) {
            for (const Row& row : section) text += joined(row, " ") + '\n';
        }
    }
    return cases;
}

}  // namespace judge
