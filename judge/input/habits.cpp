#include "input/habits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace judge {
namespace {

constexpr size_t MOST_KEYWORDS = 8;

// A field's tokens in one case.
struct Sighting {
    const Instance* instance;
    Words tokens;
};

std::map<FieldKey, Words> tokens_by_field(const Format& format, const Instance& instance) {
    std::map<FieldKey, Words> fields;
    for_each_token(format, instance,
                   [&](const FieldKey& key, const std::string& token) { fields[key].push_back(token); });
    return fields;
}

int64_t number(const std::string& token) { return parse_number<int64_t>(token).value_or(0); }

bool is_plain_number(const std::string& token) {
    return std::to_string(number(token)) == token && number(token) != INT64_MIN;
}

size_t hash_of(const std::string& token) { return std::hash<std::string>()(token); }
size_t hash_of(const Row& row) { return hash_of(joined(row, " ")); }

template <class Items>
bool has_repeats(const Items& items) {
    std::vector<size_t> hashes;
    hashes.reserve(items.size());
    for (const auto& item : items) hashes.push_back(hash_of(item));
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) != hashes.end();
}

// The tightest count that the field never passes, provided that it comes near enough for that to mean something.
void learn_bound(Field& field, const Format& format, const Block& block, const std::vector<Sighting>& sightings) {
    double tightest = INFINITY;
    for (const Variable counter : counters(format)) {
        int64_t closest = INT64_MAX;
        std::set<int64_t> bounds;
        double total = 0;
        for (const auto& [instance, tokens] : sightings) {
            const int64_t bound = value_of(*instance, counter).value_or(0);
            bounds.insert(bound);
            total += static_cast<double>(bound);
            for (const std::string& token : tokens) {
                closest = std::min(closest, bound - std::max<int64_t>(0, number(token)));
            }
        }
        const bool is_its_array = (block.rows.follows(counter) && block.rows.offset == 0) ||
                                  (block.tokens.follows(counter) && block.tokens.offset == 0);
        const bool telling = bounds.size() > 1
                                 ? field.highest >= *bounds.begin()
                                 : field.highest >= *bounds.begin() * 4 / 5 && !(is_its_array && field.repeats);
        if (field.lowest < 0 || closest < 0 || !telling || total >= tightest) continue;
        tightest = total;
        field.indexes = counter;
        field.first_index = field.lowest == 0 && closest > 0 ? 0 : 1;
    }
}

void learn_text(Field& field, const std::set<std::string>& vocabulary, const Words& tokens, bool is_linked) {
    std::array<size_t, 256> frequency{};
    std::set<size_t> lengths;
    for (const std::string& token : tokens) {
        lengths.insert(token.size());
        for (const unsigned char c : token) ++frequency[c];
    }
    const bool is_decimal = std::ranges::all_of(
        tokens, [](const std::string& token) { return contains(token, ".") && parse_number<double>(token); });
    const bool is_multibyte = std::any_of(frequency.begin() + 128, frequency.end(), [](size_t n) { return n > 0; });
    const bool is_varied = vocabulary.size() > MOST_KEYWORDS || vocabulary.size() == tokens.size();
    if (!is_linked && (is_decimal || is_multibyte || !is_varied)) return;
    field.kind = Field::text;
    field.any_length = !is_linked && lengths.size() > 1;
    field.commonest = static_cast<char>(std::ranges::max_element(frequency) - frequency.begin());
}

Field learn_field(const Format& format, const FieldKey& key, const std::vector<Sighting>& sightings) {
    const auto [index, width, place] = key;
    const Block& block = format.blocks[index];
    if (std::ranges::count(counters(format), Variable{index, place}) > 0 ||
        (block.tokens.kind == Count::leading && place == 0)) {
        return {Field::count};
    }
    Field field;
    Words all;
    for (const Sighting& sighting : sightings) {
        append(all, sighting.tokens);
        field.repeats = field.repeats || has_repeats(sighting.tokens);
    }
    const bool is_linked = block.letters.kind == Count::linked && static_cast<int>(place) + 1 == block.tokens.offset;
    if (is_linked || !std::ranges::all_of(all, is_plain_number)) {
        learn_text(field, {all.begin(), all.end()}, all, is_linked);
    } else if (width == 0 || place > 0) {  // Where lines differ in width, the first token tells their kind.
        field.kind = Field::number;
        field.plainest =
            number(*std::ranges::min_element(all, {}, [](const std::string& t) { return std::abs(number(t)); }));
        field.lowest = number(*std::ranges::min_element(all, {}, number));
        field.highest = number(*std::ranges::max_element(all, {}, number));
        learn_bound(field, format, block, sightings);
    }
    return field;
}

bool is_connected(const Section& edges, int64_t vertices, int64_t first) {
    if (vertices > std::ssize(edges) + 1) return false;
    std::vector<int64_t> parent(vertices);
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](const std::string& name) {
        int64_t vertex = std::clamp<int64_t>(number(name) - first, 0, vertices - 1);
        while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
        return vertex;
    };
    int64_t pieces = vertices;
    for (size_t i = 0; i < edges.size() && pieces > 1; ++i) {
        const int64_t from = root(edges[i][0]), to = root(edges[i][1]);
        pieces -= from != to ? 1 : 0;
        parent[from] = to;
    }
    return pieces <= 1;
}

void add_field_liberties(const FieldKey& key, const Field& field, const Words& tokens, std::set<Liberty>& taken) {
    if (field.kind == Field::text) {
        const std::string letters = joined(tokens, "");
        for (char c = '!'; c <= '~'; ++c) {
            if (std::ranges::count(letters, c) != 1) taken.emplace('1', key, c);  // A maze has one start.
        }
    } else if (field.kind == Field::number) {
        if (has_repeats(tokens)) taken.emplace('=', key, 0);
        if (!std::ranges::is_sorted(tokens, std::less(), number)) taken.emplace('v', key, 0);
        if (!std::ranges::is_sorted(tokens, std::greater(), number)) taken.emplace('^', key, 0);
    }
}

std::set<Liberty> liberties_of(const Format& format, const Habits& habits, const Document& document,
                               const std::stop_token& stop) {
    std::set<Liberty> taken;
    const auto is_number = [&](const FieldKey& key) { return habits.fields.at(key).kind == Field::number; };
    for (const Instance& instance : document) {
        for (const auto& [key, tokens] : tokens_by_field(format, instance)) {
            throw_if_stopped(stop);
            add_field_liberties(key, habits.fields.at(key), tokens, taken);
        }
        for (size_t block = 0; block < instance.size(); ++block) {
            for (const Row& row : instance[block]) {
                for (size_t i = 1; i < row.size(); ++i) {  // As in l <= r, or u != v.
                    const FieldKey left = field_of(format, block, row, i - 1), right = field_of(format, block, row, i);
                    if (left == right || !is_number(left) || !is_number(right)) continue;
                    const int64_t a = number(row[i - 1]), b = number(row[i]);
                    taken.emplace('<', right, a < b ? -1 : a > b ? 1 : 0);
                }
            }
            const std::optional<Variable> vertices = vertices_of(format, habits, block);
            if (!vertices) continue;
            const FieldKey key(block, 0, 0);
            if (has_repeats(instance[block])) taken.emplace('r', key, 0);
            if (!is_connected(instance[block], value_of(instance, *vertices).value_or(0),
                              habits.fields.at(key).first_index)) {
                taken.emplace('/', key, 0);
            }
        }
    }
    return taken;
}

}  // namespace

FieldKey field_of(const Format& format, size_t block, const Row& row, size_t token) {
    const Block& shape = format.blocks[block];
    if (shape.tokens.kind == Count::fixed) return {block, 0, token};
    if (shape.tokens.kind == Count::leading) return {block, 0, std::min<size_t>(token, 1)};
    if (shape.tokens.kind == Count::tagged) return {block, row.size(), token};
    return {block, 0, 0};
}

std::optional<Variable> vertices_of(const Format& format, const Habits& habits, size_t block) {
    const auto from = habits.fields.find({block, 0, 0}), to = habits.fields.find({block, 0, 1});
    const bool is_list =
        format.blocks[block].rows.kind == Count::linked && format.blocks[block].tokens.kind == Count::fixed;
    if (!is_list || to == habits.fields.end() || from->second.indexes != to->second.indexes) return std::nullopt;
    return from->second.indexes;
}

Habits learn_habits(const Format& format, const std::vector<Document>& samples, const std::stop_token& stop) {
    std::map<FieldKey, std::vector<Sighting>> sightings;
    for (const Document& document : samples) {
        for (const Instance& instance : document) {
            for (auto& [key, tokens] : tokens_by_field(format, instance))
                sightings[key].push_back({&instance, std::move(tokens)});
        }
    }
    Habits habits;
    for (const auto& [key, seen] : sightings) {
        throw_if_stopped(stop);
        habits.fields[key] = learn_field(format, key, seen);
    }
    for (const Document& document : samples) habits.liberties.merge(liberties_of(format, habits, document, stop));
    return habits;
}

bool keeps_habits(const Format& format, const Habits& habits, const Document& document, const std::stop_token& stop) {
    return std::ranges::includes(habits.liberties, liberties_of(format, habits, document, stop));
}

}  // namespace judge
