#include <cmath>

#include "input/habits.hpp"
#include "input/infer.hpp"
#include "input/shrink.hpp"

namespace judge {
namespace {

struct Search {
    Format format;
    Habits habits;
    Document best;
    bool guarded;
    const StillFails& still_fails;
    std::stop_token stop;

    // Every pass only ever simplifies, so what still fails is better.
    template <class Edit>
    bool offer(Edit edit) {
        throw_if_stopped(stop);
        Document document = best;
        edit(document);
        if (document == best || (!guarded && !keeps_habits(format, habits, document, stop))) return false;
        if (!still_fails(render(format, document))) return false;
        best = std::move(document);
        return true;
    }

    const Field& field(size_t block, const Row& row, size_t token) const {
        return habits.fields.at(field_of(format, block, row, token));
    }
};

// Where a token is.
struct Place {
    size_t instance, block, row, token;

    Row& row_in(Document& document) const { return document[instance][block][row]; }
    std::string& in(Document& document) const { return row_in(document)[token]; }
};

// Calls `visit` for each row, or for each token, and returns whether any call did.
template <class Visit>
bool visit_rows(Search& search, Visit visit) {
    bool progress = false;
    for (Place at{}; at.instance < search.best.size(); ++at.instance) {
        for (at.block = 0; at.block < search.format.blocks.size(); ++at.block) {
            for (at.row = 0; at.row < search.best[at.instance][at.block].size(); ++at.row) progress |= visit(at);
        }
    }
    return progress;
}

template <class Visit>
bool visit_tokens(Search& search, Field::Kind kind, Visit visit) {
    return visit_rows(search, [&](Place at) {
        bool progress = false;
        for (; at.token < at.row_in(search.best).size(); ++at.token) {
            const Field& field = search.field(at.block, at.row_in(search.best), at.token);
            if (field.kind == kind) progress |= visit(at, field);
        }
        return progress;
    });
}

// A list that is one short of its count, like a tree's parents, has no entry for the first item.
template <class Items>
void erase(Items& items, size_t begin, size_t end, int offset = 0) {
    const auto first = items.begin() + std::max<int64_t>(0, static_cast<int64_t>(begin) + offset);
    items.erase(first, first + static_cast<int64_t>(end - begin));
}

// Tries to cut stretches out of whatever `pick` finds in a document, leaving at least one item.
template <class Pick>
bool drop_from(Search& search, Pick pick) {
    const auto size = [&] { return pick(search.best).size(); };
    return try_stretches(size, [&](size_t begin, size_t end) {
        return end - begin < size() && search.offer([&](Document& document) { erase(pick(document), begin, end); });
    });
}

// An index follows its item, or moves to the one before if that is gone. A permutation is ranked afresh instead.
void renumber(const Search& search, Instance& instance, Variable counter, int64_t begin, int64_t end) {
    const int64_t size = *value_of(instance, counter);
    std::map<FieldKey, std::multimap<int64_t, std::string*>> indices;
    for_each_token(search.format, instance, [&](const FieldKey& key, std::string& token) {
        if (search.habits.fields.at(key).indexes == counter)
            indices[key].emplace(*parse_number<int64_t>(token), &token);
    });
    for (const auto& [key, tokens] : indices) {
        const Field& field = search.habits.fields.at(key);
        const Block& block = search.format.blocks[std::get<0>(key)];
        const bool is_permutation = !field.repeats && std::ssize(tokens) == size &&
                                    (block.rows.follows(counter) || block.tokens.follows(counter));
        int64_t rank = 0;
        for (const auto& [value, token] : tokens) {
            const int64_t item = value - field.first_index;
            const int64_t moved = item >= end     ? item - (end - begin)
                                  : item >= begin ? std::max<int64_t>(0, begin - 1)
                                                  : item;
            *token = std::to_string(field.first_index + (is_permutation ? rank++ : moved));
        }
    }
}

// Removes some of the items that `counter` counts, wherever they stand: as lines, as tokens or as letters.
void drop_items(const Search& search, Instance& instance, Variable counter, size_t begin, size_t end) {
    for (size_t i = 0; i < instance.size(); ++i) {
        const Block& block = search.format.blocks[i];
        if (block.rows.follows(counter)) erase(instance[i], begin, end, block.rows.offset);
        for (Row& row : instance[i]) {
            if (block.tokens.follows(counter)) erase(row, begin, end, block.tokens.offset);
            if (block.letters.follows(counter)) erase(row.back(), begin, end);
        }
    }
    instance[counter.block][0][counter.token] = std::to_string(*value_of(instance, counter) - (end - begin));
    renumber(search, instance, counter, static_cast<int64_t>(begin), static_cast<int64_t>(end));
}

bool drop_cases(Search& search) {
    return drop_from(search, [](Document& document) -> Document& { return document; });
}

bool drop_counted(Search& search) {
    bool progress = false;
    std::vector<Variable> latest_first = counters(search.format);  // Queries go before what they point at.
    std::ranges::reverse(latest_first);
    for (size_t i = 0; i < search.best.size(); ++i) {
        for (const Variable counter : latest_first) {
            const auto size = [&] {
                return static_cast<size_t>(std::max<int64_t>(0, value_of(search.best[i], counter).value_or(0)));
            };
            progress |= try_stretches(size, [&](size_t begin, size_t end) {
                return end - begin < size() &&
                       search.offer([&](Document& document) { drop_items(search, document[i], counter, begin, end); });
            });
        }
    }
    return progress;
}

// Sets each list of values to the highest or lowest seen, still rising if the samples had no repeats.
void make_extreme(const Search& search, Instance& instance, bool high) {
    std::map<FieldKey, std::vector<std::string*>> lists;
    for_each_token(search.format, instance,
                   [&](const FieldKey& key, std::string& token) { lists[key].push_back(&token); });
    for (const auto& [key, tokens] : lists) {
        const Field& field = search.habits.fields.at(key);
        if (field.kind != Field::number || field.indexes || tokens.size() < 2) continue;
        const int64_t step = field.repeats ? 0 : 1, last = std::ssize(tokens) - 1;
        for (int64_t i = 0; i <= last; ++i) {
            *tokens[i] = std::to_string(high ? field.highest - (last - i) * step : field.lowest + i * step);
        }
    }
}

// An overflow that takes five middling values may take only three large ones.
bool trade_items_for_size(Search& search) {
    for (size_t i = 0; i < search.best.size(); ++i) {
        for (const Variable counter : counters(search.format)) {
            const int64_t size = value_of(search.best[i], counter).value_or(0);
            for (const bool high : {true, false}) {
                const auto trade = [&](Document& document) {
                    drop_items(search, document[i], counter, size - 1, size);
                    make_extreme(search, document[i], high);
                };
                if (size > 1 && search.offer(trade)) return true;
            }
        }
    }
    return false;
}

// Cutting an edge splits a tree, so its two ends are merged.
bool contract_edges(Search& search) {
    return visit_rows(search, [&](const Place& at) {
        const std::optional<Variable> vertices = vertices_of(search.format, search.habits, at.block);
        const Count& rows = search.format.blocks[at.block].rows;
        if (!vertices || !rows.follows(*vertices) || rows.offset != -1) return false;
        return search.offer([&](Document& document) {
            Section& edges = document[at.instance][at.block];
            const Row edge = edges[at.row];
            const auto [kept, gone] = std::minmax(edge[0], edge[1], natural_less);
            const int64_t item = *parse_number<int64_t>(gone) - search.field(at.block, edge, 0).first_index;
            if (edges.size() < 2 || item < 1 || item > std::ssize(edges)) return;
            for (Row& other : edges) std::replace(other.begin(), other.begin() + 2, gone, kept);
            std::swap(edges[at.row], edges[item - 1]);
            drop_items(search, document[at.instance], *vertices, item, item + 1);
        });
    });
}

// A number that explains nothing may be a count in disguise, such as n before 2n values.
bool may_be_counted(const Search& search, size_t block) {
    return !search.guarded && std::ranges::any_of(search.habits.fields, [&](const auto& field) {
        return std::get<0>(field.first) < block && search.format.blocks[std::get<0>(field.first)].is_one_line() &&
               field.second.kind == Field::number;
    });
}

bool drop_uncounted(Search& search) {
    return visit_rows(search, [&](const Place& at) {
        const Block& block = search.format.blocks[at.block];
        if (block.tokens.kind == Count::leading) {
            const auto size = [&] { return at.row_in(search.best).size() - 1; };
            return try_stretches(size, [&](size_t begin, size_t end) {
                return end - begin < size() && search.offer([&](Document& document) {
                    Row& row = at.row_in(document);
                    erase(row, begin + 1, end + 1);
                    row[0] = std::to_string(row.size() - 1);
                });
            });
        }
        if (may_be_counted(search, at.block)) return false;
        const bool dropped_rows =
            block.rows.kind == Count::free && at.row == 0 &&
            drop_from(search, [&](Document& document) -> Section& { return document[at.instance][at.block]; });
        const bool is_list = block.tokens.kind == Count::free;
        return (is_list && drop_from(search, [&](Document& document) -> Row& { return at.row_in(document); })) ||
               dropped_rows;
    });
}

bool drop_letters(Search& search) {
    return visit_tokens(search, Field::text, [&](const Place& at, const Field& field) {
        return field.any_length &&
               drop_from(search, [&](Document& document) -> std::string& { return at.in(document); });
    });
}

bool lower_numbers(Search& search) {
    return visit_tokens(search, Field::number, [&](const Place& at, const Field& field) {
        const int64_t value = *parse_number<int64_t>(at.in(search.best));
        return try_lower(search.guarded ? 0 : std::abs(field.plainest), std::abs(value), [&](uint64_t size) {
            const std::string sign = value < 0 && size > 0 ? "-" : "";
            return search.offer([&](Document& document) { at.in(document) = sign + std::to_string(size); });
        });
    });
}

bool flatten_letters(Search& search) {
    return visit_tokens(search, Field::text, [&](const Place& at, const Field& field) {
        return try_stretches([&] { return at.in(search.best).size(); },
                             [&](size_t begin, size_t end) {
                                 return search.offer([&](Document& document) {
                                     at.in(document).replace(begin, end - begin, end - begin, field.commonest);
                                 });
                             });
    });
}

// Returns the result. `samples` end with the failing input.
std::string shrink_in(const Format& format, const Words& samples, bool guarded, const StillFails& still_fails,
                      const std::stop_token& stop) {
    std::vector<Document> documents;
    for (const std::string& sample : samples) {
        if (std::optional<Document> document = read_document(format, lines_of(format, sample)))
            documents.push_back(std::move(*document));
    }
    Search search{format, learn_habits(format, documents, stop), documents.back(), guarded, still_fails, stop};
    // Values are simplified only once nothing more can be cut.
    while (drop_cases(search) || drop_counted(search) || contract_edges(search) || drop_uncounted(search) ||
           drop_letters(search) || trade_items_for_size(search) || lower_numbers(search) || flatten_letters(search)) {
    }
    return search.best == documents.back() ? samples.back() : render(format, search.best);
}

}  // namespace

void shrink_counts(const std::string& failing, Words samples, bool guarded, const StillFails& still_fails,
                   const std::stop_token& stop) {
    if (failing.empty()) return;
    std::erase(samples, "");
    samples.push_back(failing);
    std::string best = failing;
    if (const std::optional<Format> format = infer_format(samples, stop))
        best = shrink_in(*format, samples, guarded, still_fails, stop);
    // A validator makes it safe to try any line and any token, which finds what the format left out.
    if (guarded) shrink_in({.blocks = {Block{}}}, {best}, guarded, still_fails, stop);
}

}  // namespace judge
