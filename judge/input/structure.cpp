// The shrinker that knows what an input is made of.
#include <map>
#include <memory>
#include <set>

#include "input/read.hpp"
#include "input/shrink.hpp"

namespace judge {
namespace {

// Changes to the tokens of an input.
class Edit {
public:
    explicit Edit(const std::vector<Token>& tokens) : tokens_(tokens), dropped_(tokens.size()) {}

    bool keeps(size_t token) const { return dropped_[token] == 0; }
    void set(size_t token, std::string text) { texts_[token] = std::move(text); }

    void drop(const List& list, size_t first, size_t count) {
        if (count == 0) return;
        const size_t token = list.starts[0];
        if (list.is_letters) return set(token, std::string(tokens_[token].text).erase(first, count));
        std::fill(&dropped_[0] + list.starts[first], &dropped_[0] + list.starts[first + count], 1);
        if (list.repeat != nullptr || count < list.size(tokens_) || !contains(tokens_[token].gap, "\n")) return;
        dropped_[token] = 0;  // An empty array still has its line.
        set(token, "");
    }

    std::string text() const {
        std::string text;
        std::string_view dropped_gap;
        auto changed = texts_.begin();
        for (size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            const bool is_changed = changed != texts_.end() && changed->first == i;
            const std::string_view own = is_changed ? changed++->second : token.text;
            if (!keeps(i) && (dropped_gap.empty() || !contains(dropped_gap, "\n"))) dropped_gap = token.gap;
            if (!keeps(i)) continue;
            if (!text.empty()) text += contains(token.gap, "\n") || dropped_gap.empty() ? token.gap : dropped_gap;
            text += own;
            dropped_gap = {};
        }
        return text + '\n';
    }

private:
    const std::vector<Token>& tokens_;
    std::vector<char> dropped_;
    std::map<size_t, std::string> texts_;
};

uint64_t magnitude_of(int64_t value) { return value < 0 ? 0 - static_cast<uint64_t>(value) : value; }

class Shrinker {
public:
    Shrinker(const std::string& failing, const Description& description, const StillFails& still_fails,
             const std::stop_token& stop)
        : description_(description), still_fails_(still_fails), stop_(stop), best_(read(failing)) {}

    // Values are simplified only once nothing more can be cut.
    void run() {
        while (best_ && (drop_uncounted() || lower_sizes() || merge_vertices() || trade_items_for_size() ||
                         rank_values() || lower_numbers() || flatten_letters() || shift_weight())) {
        }
    }

private:
    struct Input : Reading {
        std::string text;
        std::tuple<size_t, size_t, Wide> weight;  // Values and letters, bytes, and how far the values are from plain.
    };

    // Null if it breaks a rule.
    std::unique_ptr<Input> read(std::string text) const {
        throw_if_stopped(stop_);
        auto input = std::make_unique<Input>(Input{{}, std::move(text)});
        if (fault_in(input->text, description_, input.get())) return nullptr;
        auto& [values, bytes, distance] = input->weight;
        bytes = input->text.size();
        for (const Token& token : input->tokens) {
            const std::string alphabet = token.variable >= 0 ? variable_of(token).alphabet : "";
            values += alphabet.empty() ? 1 : token.text.size();
            distance += magnitude_of(token.value);
            for (const char c : alphabet.empty() ? "" : token.text) distance += alphabet.find(c);
        }
        return input;
    }

    template <class Change>
    bool offer(Change change) {
        Edit edit(tokens());
        change(edit);
        std::unique_ptr<Input> input = read(edit.text());
        if (!input || input->weight >= best_->weight || !still_fails_(input->text)) return false;
        best_ = std::move(input);
        return true;
    }

    const std::vector<Token>& tokens() const { return best_->tokens; }
    const Variable& variable_of(const Token& token) const { return description_.variables[token.variable]; }

    bool is_value(size_t token) const {
        return token < tokens().size() && tokens()[token].variable >= 0 && !variable_of(tokens()[token]).is_size;
    }

    void set(Edit& edit, size_t token, int64_t value) const {
        edit.set(token, number_text(variable_of(tokens()[token]), value));
    }

    // ---- Cutting ----

    bool drop_uncounted() {
        bool progress = false;
        for (size_t i = best_->lists.size(); i-- > 0;) {  // The outermost come last.
            if (i >= best_->lists.size() || !best_->lists[i].count.terms.empty()) continue;
            const size_t from_end = best_->lists.size() - i;
            const auto list = [&]() -> const List& {
                return best_->lists[best_->lists.size() - std::min(from_end, best_->lists.size())];
            };
            progress |= try_stretches([&] { return list().size(tokens()); },
                                      [&](size_t begin, size_t end) {
                                          return offer([&](Edit& edit) { edit.drop(list(), begin, end - begin); });
                                      });
        }
        return progress;
    }

    // Lowers a size by `cut`, and drops as many items of all that it counts, from `begin` on.
    void drop_counted(Edit& edit, size_t size, int64_t begin, int64_t cut, const List* spared = nullptr) const {
        const int64_t before = tokens()[size].value;
        set(edit, size, before - cut);
        std::vector<int64_t> values(description_.variables.size(), 1);
        for (const List& list : best_->lists) {
            if (&list == spared || !contains(list.counters, std::pair(tokens()[size].variable, size))) continue;
            for (const auto& [id, token] : list.counters)
                values[id] = token == size ? before - cut : tokens()[token].value;
            const auto length = static_cast<int64_t>(list.size(tokens()));
            const auto fewer = static_cast<int64_t>(std::clamp<Wide>(length - list.count.at(values), 0, length));
            // A list that is one short of its count, like a tree's parents, has no entry for the first item.
            const int64_t first = fewer == cut ? begin + std::min<int64_t>(0, length - before) : begin * (fewer / cut);
            edit.drop(list, std::clamp<int64_t>(first, 0, length - fewer), fewer);
        }
    }

    // Gives each index into `size` its new value, counted from 0. A permutation is ranked afresh instead.
    template <class Move>
    void renumber(Edit& edit, size_t size, Move move) const {
        std::map<int, std::multimap<int64_t, size_t>> permutations;
        for (size_t i = size + 1; i < tokens().size(); ++i) {
            const Token& token = tokens()[i];
            if (token.bound != static_cast<int64_t>(size) || !edit.keeps(i) || variable_of(token).is_size) continue;
            const int64_t first = std::clamp<int64_t>(variable_of(token).range.low, 0, 1);
            set(edit, i, first + move(token.value - first));
            if (variable_of(token).permutation) permutations[token.variable].emplace(token.value, i);
        }
        for (const auto& [id, places] : permutations) {
            int64_t rank = description_.variables[id].range.low;
            for (const auto& [value, token] : places) set(edit, token, rank++);
        }
    }

    // Of a list of parents, the one that vertex `child` has, counted from 0.
    std::optional<int64_t> parent_of(size_t size, int64_t child) const {
        for (const List& list : best_->lists) {
            const int64_t item = child + static_cast<int64_t>(list.size(tokens())) - tokens()[size].value;
            if (list.is_letters || item < 0 || item + 1 >= std::ssize(list.starts) || !is_value(list.starts[item]))
                continue;
            const Token& token = tokens()[list.starts[item]];
            if (token.bound == static_cast<int64_t>(size) && variable_of(token).bounded_by == POSITION)
                return token.value - variable_of(token).range.low;
        }
        return std::nullopt;
    }

    bool lower_size(size_t size) {
        return try_stretches(
            [&] { return static_cast<size_t>(std::max<int64_t>(0, tokens()[size].value)); },
            [&](size_t from, size_t to) {
                const auto begin = static_cast<int64_t>(from), cut = static_cast<int64_t>(to - from),
                           left = tokens()[size].value - cut;
                const int64_t heir = parent_of(size, begin).value_or(std::max<int64_t>(0, begin - 1));
                const auto following = [&](int64_t index) {
                    return index >= begin + cut ? index - cut : index >= begin ? heir : index;
                };
                const auto staying = [&](int64_t index) { return std::min(index, left - 1); };
                return offer([&](Edit& edit) {
                           drop_counted(edit, size, begin, cut), renumber(edit, size, following);
                       }) ||
                       offer([&](Edit& edit) { drop_counted(edit, size, begin, cut), renumber(edit, size, staying); });
            });
    }

    bool is_printed_size(size_t token) const {
        return tokens()[token].variable >= 0 && variable_of(tokens()[token]).is_size &&
               !variable_of(tokens()[token]).is_string();
    }

    bool lower_sizes() {
        bool progress = false;
        for (size_t i = 0; i < tokens().size(); ++i) progress |= is_printed_size(i) && lower_size(i);
        return progress;
    }

    // Removes the vertices [begin, end). Their edges go to `heir`, or go too if that is -1.
    bool remove_vertices(size_t list_index, int64_t begin, int64_t end, int64_t heir) {
        return offer([&](Edit& edit) {
            const List& edges = best_->lists[list_index];
            const Group& graph = edges.repeat->groups.back();
            const auto end_of = [&](size_t edge, int column) {
                return *std::ranges::find(&tokens()[edges.starts[edge]], &tokens().back() + 1, graph.columns[column],
                                          &Token::variable);
            };
            const auto size = static_cast<size_t>(end_of(0, 0).bound);
            const int64_t first = std::min<int64_t>(1, description_.variables[graph.columns[0]].range.low);
            const auto move = [&](int64_t vertex) {
                if (vertex >= begin && vertex < end) vertex = heir;
                return vertex >= end ? vertex - (end - begin) : vertex;
            };
            Components components(tokens()[size].value);
            std::set<std::pair<int64_t, int64_t>> taken;
            int64_t dropped = 0;
            for (size_t edge = 0; edge < edges.size(tokens()); ++edge) {
                const std::pair<int64_t, int64_t> ends =
                    std::minmax({move(end_of(edge, 0).value - first), move(end_of(edge, 1).value - first)});
                const bool is_new = ends.first >= 0 && ends.first != ends.second &&
                                    (graph.tree ? components.join(ends.first, ends.second) : taken.insert(ends).second);
                if (!is_new) edit.drop(edges, edge, 1), ++dropped;
            }
            for (const auto& [id, token] : edges.counters) set(edit, token, tokens()[token].value - dropped);
            drop_counted(edit, size, begin, end - begin, &edges);
            renumber(edit, size, [&](int64_t vertex) { return std::max<int64_t>(0, move(vertex)); });
        });
    }

    // Its number of vertices, if the list is a graph's edges; else 0.
    int64_t vertices_of(size_t index) const {
        const List* list = index < best_->lists.size() ? &best_->lists[index] : nullptr;
        if (list == nullptr || list->repeat == nullptr || list->repeat->groups.empty() || list->size(tokens()) == 0)
            return 0;
        const Group& graph = list->repeat->groups.back();
        const Token& end =
            *std::ranges::find(&tokens()[list->starts[0]], &tokens().back(), graph.columns[0], &Token::variable);
        return graph.vertices >= 0 && end.bound >= 0 && tokens()[end.bound].variable == graph.vertices
                   ? tokens()[end.bound].value
                   : 0;
    }

    bool merge_vertices() {
        constexpr int64_t MOST_FOR_ALL_PAIRS = 40;
        bool progress = false;
        for (size_t i = 0; i < best_->lists.size(); ++i) {
            progress |=
                try_stretches([&] { return static_cast<size_t>(vertices_of(i)); },
                              [&](size_t from, size_t to) {
                                  const auto begin = static_cast<int64_t>(from), end = static_cast<int64_t>(to),
                                             vertices = vertices_of(i);
                                  if (end - begin == vertices) return false;
                                  if (remove_vertices(i, begin, end, -1) ||
                                      remove_vertices(i, begin, end, begin > 0 ? begin - 1 : end))
                                      return true;
                                  for (int64_t heir = 0;
                                       end == begin + 1 && vertices <= MOST_FOR_ALL_PAIRS && heir < vertices; ++heir) {
                                      if (heir != begin && remove_vertices(i, begin, end, heir)) return true;
                                  }
                                  return false;
                              });
        }
        return progress;
    }

    // An overflow that takes five middling values may take only three large ones.
    bool trade_items_for_size() {
        for (size_t size = 0; size < tokens().size(); ++size) {
            for (const bool high : {true, false}) {
                const auto trade = [&](Edit& edit) {
                    const int64_t left = tokens()[size].value - 1;
                    drop_counted(edit, size, left, 1);
                    renumber(edit, size, [&](int64_t index) { return std::min(index, left - 1); });
                    std::map<int, int64_t> seen;
                    for (size_t i = tokens().size(); i-- > size;) {
                        if (!is_value(i) || !edit.keeps(i) || tokens()[i].bound >= 0) continue;
                        const Variable& variable = variable_of(tokens()[i]);
                        const int64_t apart = variable.distinct ? seen[tokens()[i].variable]++ : 0;
                        set(edit, i, high ? variable.range.high - apart : variable.range.low + apart);
                    }
                };
                if (is_printed_size(size) && tokens()[size].value > 1 && offer(trade)) return true;
            }
        }
        return false;
    }

    // ---- Simplifying ----

    // Only the order of the values may matter.
    bool rank_values() {
        return offer([&](Edit& edit) {
            std::map<int64_t, std::vector<size_t>> places;
            for (size_t i = 0; i < tokens().size(); ++i) {
                if (is_value(i) && tokens()[i].bound < 0) places[tokens()[i].value].push_back(i);
            }
            int64_t rank = 0;
            for (const auto& [value, equal] : places) {
                for (const size_t i : equal) rank = std::max(rank, variable_of(tokens()[i]).range.plainest());
                for (const size_t i : equal) set(edit, i, rank);
                rank += rank < INT64_MAX ? 1 : 0;
            }
        });
    }

    // Moves a value toward 0, alone or with all that equal it.
    bool lower_number(size_t token, bool with_equals) {
        const int64_t value = tokens()[token].value;
        std::vector<size_t> moving;
        for (size_t i = with_equals ? 0 : token; i < (with_equals ? tokens().size() : token + 1); ++i) {
            if (is_value(i) && tokens()[i].value == value) moving.push_back(i);
        }
        if (moving[0] != token || (with_equals && moving.size() == 1)) return false;
        return try_lower(magnitude_of(variable_of(tokens()[token]).range.plainest()), magnitude_of(value),
                         [&](uint64_t size) {
                             return offer([&](Edit& edit) {
                                 for (const size_t i : moving)
                                     set(edit, i, static_cast<int64_t>(value < 0 ? 0 - size : size));
                             });
                         });
    }

    bool lower_numbers() {
        bool progress = try_stretches([&] { return tokens().size(); },
                                      [&](size_t begin, size_t end) {
                                          return end - begin > 2 && offer([&](Edit& edit) {
                                                     for (size_t i = begin; i < end; ++i) {
                                                         if (is_value(i))
                                                             set(edit, i, variable_of(tokens()[i]).range.plainest());
                                                     }
                                                 });
                                      });
        for (size_t i = 0; i < tokens().size(); ++i) {
            if (is_value(i)) progress |= lower_number(i, true);
            if (is_value(i)) progress |= lower_number(i, false);
        }
        return progress;
    }

    // Where only a sum matters, one value can shed digits if another is at its highest.
    bool shift_weight() {
        constexpr size_t MOST_TOKENS = 40;
        for (size_t from = 0; from < tokens().size() && tokens().size() <= MOST_TOKENS; ++from) {
            for (size_t to = 0; to < tokens().size(); ++to) {
                if (from == to || !is_value(from) || tokens()[to].variable != tokens()[from].variable) continue;
                const Range range = variable_of(tokens()[from]).range;
                const Wide room =
                    std::min(Wide{range.high} - tokens()[to].value, Wide{tokens()[from].value} - range.plainest());
                for (const Wide moved : {room, room - 1}) {
                    const auto shift = [&](Edit& edit) {
                        set(edit, from, static_cast<int64_t>(tokens()[from].value - moved));
                        set(edit, to, static_cast<int64_t>(tokens()[to].value + moved));
                    };
                    if (moved > 0 && offer(shift)) return true;
                }
            }
        }
        return false;
    }

    bool flatten_letters() {
        bool progress = false;
        for (size_t i = 0; i < tokens().size(); ++i) {
            if (tokens()[i].variable < 0 || !variable_of(tokens()[i]).is_string()) continue;
            progress |= try_stretches([&] { return tokens()[i].text.size(); },
                                      [&](size_t begin, size_t end) {
                                          return offer([&](Edit& edit) {
                                              edit.set(i, std::string(tokens()[i].text)
                                                              .replace(begin, end - begin, end - begin,
                                                                       variable_of(tokens()[i]).alphabet[0]));
                                          });
                                      });
        }
        return progress;
    }

    const Description& description_;
    const StillFails& still_fails_;
    std::stop_token stop_;
    std::unique_ptr<Input> best_;
};

}  // namespace

void shrink_by_description(const std::string& failing, const Description& description, const StillFails& still_fails,
                           const std::stop_token& stop) {
    Shrinker(failing, description, still_fails, stop).run();
}

}  // namespace judge
