#include "input/fields.hpp"

#include <map>
#include <set>

#include "input/description.hpp"

namespace judge {
namespace {

constexpr size_t MOST_KINDS = 5;

class Namer {
public:
    explicit Namer(const Format& format) : format_(format) {
        for (const Block& block : format.blocks) {
            for (const Count& count : {block.rows, block.tokens, block.letters}) {
                if (count.kind == Count::linked) sizes_[count.counter];
            }
        }
    }

    Skeleton run() {
        const std::string most_cases = std::to_string(format_.most_cases);
        // Cases of one line are as likely to be the n items of one case.
        const bool is_list = format_.cases == Format::counted && format_.blocks.size() == 1;
        if (format_.cases == Format::counted)
            cases_ = add({.name = fresh(is_list ? "n" : "t"), .is_size = true, .seen = {{most_cases}}});
        Words blocks;
        for (size_t i = 0; i < format_.blocks.size(); ++i) blocks.push_back(block_text(i, is_list));
        std::string text = joined(blocks, "; ");
        if (format_.cases == Format::counted) text = fmt::format("{0}; {0}*({1})", cases_, text);
        if (format_.cases == Format::until_end)
            text = fmt::format("1..{}*({})", std::max<size_t>(format_.most_cases, 5), text);
        return {.format = text + (format_.last_line.empty() ? "" : "; " + format_.last_line),
                .fields = fields_,
                .cases = format_.instances.size(),
                .has_cases = format_.cases == Format::counted && !is_list};
    }

private:
    std::string fresh(std::string_view wishes) {
        for (size_t i = 0;; ++i) {
            std::string name =
                wishes[i % wishes.size()] + (i < wishes.size() ? "" : std::to_string(i / wishes.size() + 1));
            if (taken_.insert(name).second) return name;
        }
    }

    std::string add(Field field) {
        field.line = line_;
        return fields_.emplace_back(std::move(field)).name;
    }

    std::string count_text(const Count& count, size_t most_seen) {
        if (count.kind == Count::fixed) return std::to_string(count.offset);
        if (count.kind != Count::linked) return fmt::format("1..{}", std::max<size_t>(most_seen, 10));
        return fmt::format("{}{}{}", count.factor > 1 ? "2*" : "", sizes_[count.counter],
                           count.offset == 0  ? ""
                           : count.offset > 0 ? "+1"
                                              : "-1");
    }

    // For each case, what `pick` takes from each of the block's lines.
    template <class Pick>
    std::vector<Words> column(size_t block, Pick pick) const {
        std::vector<Words> seen;
        for (const Instance& instance : format_.instances) {
            seen.emplace_back();
            for (const Row& row : instance[block]) {
                if (const std::string* token = pick(row)) seen.back().push_back(*token);
            }
        }
        return seen;
    }

    // The first words and widths of the block's lines, if those words tell kinds of query.
    std::set<std::pair<std::string, size_t>> kinds_in(size_t block) const {
        std::set<std::pair<std::string, size_t>> kinds;
        size_t rows = 0;
        bool looks_like_edges = true, has_words = false;
        for (const Instance& instance : format_.instances) {
            for (const Row& row : instance[block]) {
                kinds.emplace(row[0], row.size());
                ++rows;
                looks_like_edges &=
                    row.size() > 1 && row[0] != row[1] && row.size() < 4 && instance[block].size() < 4 * MOST_KINDS;
                has_words |= !is_one_of(row[0], {"0", "1", "2", "3", "4"});
            }
        }
        const bool are_words = std::ranges::none_of(
            kinds, [](auto& kind) { return is_digit(kind.first.back()) || contains(kind.first, "'"); });
        const bool are_tags = kinds.size() > 1 && kinds.size() <= MOST_KINDS && rows > kinds.size() &&
                              kinds.begin()->second > 1 &&
                              (are_words || (!has_words && kinds.size() <= 3 && !looks_like_edges));
        return are_tags || format_.blocks[block].tokens.kind == Count::tagged ? kinds : decltype(kinds){};
    }

    std::string kinds_text(size_t block, const std::string& count) {
        Words lines;
        for (const auto& [tag, width] : kinds_in(block)) {
            if (fields_.size() > MOST_VARIABLES) break;  // The description will be refused anyway.
            ++line_;
            Words items = {
                parse_number<int32_t>(tag) ? tag : '\'' + replaced(replaced(tag, "\\", "\\\\"), "'", "\\'") + '\''};
            for (size_t i = 1; i < width; ++i) {
                const auto pick = [&, tag = tag, width = width](const Row& row) {
                    return row[0] == tag && row.size() == width ? &row[i] : nullptr;
                };
                items.push_back(add(
                    {.name = fresh("ixlryzuv"), .role = Field::column, .count = count, .seen = column(block, pick)}));
            }
            lines.push_back(joined(items, " "));
        }
        return joined(lines, " / ");
    }

    std::string array_text(size_t block) {
        const Count& tokens = format_.blocks[block].tokens;
        const bool is_led = tokens.kind == Count::leading;
        Field values{.name = fresh("abcde"), .role = Field::array};
        size_t longest = 0;
        for (const Instance& instance : format_.instances) {
            for (const Row& row : instance[block])
                longest = std::max(longest, values.seen.emplace_back(row.begin() + (is_led ? 1 : 0), row.end()).size());
        }
        values.count = !is_led ? count_text(tokens, longest)
                               : add({.name = fresh("knm"),
                                      .role = Field::column,
                                      .is_size = true,
                                      .seen = column(block, [](const Row& row) { return &row[0]; })});
        return fmt::format("{}{}[{}]", is_led ? values.count + ' ' : "", add(values), values.count);
    }

    std::string values_text(size_t block, const std::string& count) {
        const auto& [rows, tokens, letters] = format_.blocks[block];
        Words items;
        for (size_t i = 0; i < static_cast<size_t>(tokens.offset); ++i) {
            Field field{.role = count.empty() ? Field::single : Field::column,
                        .is_size = sizes_.contains({block, i}),
                        .count = count,
                        .seen = column(block, [&](const Row& row) { return &row[i]; })};
            const bool is_last = i + 1 == static_cast<size_t>(tokens.offset);
            if (is_last && letters.kind == Count::linked) field.letters = count_text(letters, 0);
            const bool is_text = std::ranges::any_of(
                field.seen, [](const Words& words) { return !words.empty() && !parse_number<double>(words[0]); });
            const bool is_before_size = i == 0 && sizes_.contains({block, 1});  // As the n of a graph is.
            field.name = fresh(field.is_size || is_before_size     ? "nmqk"
                               : is_text || !field.letters.empty() ? "s"
                               : count.empty()                     ? "xyzk"
                                                                   : "uvwxyz");
            if (field.is_size) sizes_[{block, i}] = field.name;
            items.push_back(add(field));
        }
        return joined(items, " ");
    }

    std::string block_text(size_t block, bool is_list) {
        const auto& [rows, tokens, letters] = format_.blocks[block];
        size_t most_rows = 0;
        for (const Instance& instance : format_.instances) most_rows = std::max(most_rows, instance[block].size());
        const std::string own = rows.kind == Count::fixed ? "" : count_text(rows, most_rows),
                          count = is_list ? cases_ : own;
        ++line_;
        const bool has_values = format_.blocks[block].has_named_tokens() || tokens.kind == Count::tagged;
        const bool has_kinds = has_values && (!count.empty() || tokens.kind == Count::tagged) &&
                               letters.kind != Count::linked && !kinds_in(block).empty();
        std::string line = has_kinds    ? kinds_text(block, count)
                           : has_values ? values_text(block, count)
                                        : array_text(block);
        if (own.empty()) return has_kinds && !is_list ? "1*(" + line + ")" : line;
        return fmt::format("{}*({})", own, line);
    }

    const Format& format_;
    std::map<Counter, std::string> sizes_;
    std::set<std::string> taken_;
    std::vector<Field> fields_;
    std::string cases_;  // The name of their count.
    int line_ = 0;
};

}  // namespace

Skeleton skeleton_of(const Format& format) { return Namer(format).run(); }

}  // namespace judge
