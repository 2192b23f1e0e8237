#include "input/graphs.hpp"

#include <numeric>
#include <unordered_set>

namespace judge {
namespace {

int64_t parent_in(GraphForm form, int64_t child, int64_t vertices, Random& random) {
    switch (form) {
        case GraphForm::random: return random.in({0, child - 1});
        case GraphForm::path:
        case GraphForm::shuffled_path: return child - 1;
        case GraphForm::star: return 0;
        case GraphForm::caterpillar: return child % 2 == 1 ? child - 1 : child - 2;
        case GraphForm::binary: return (child - 1) / 2;
        case GraphForm::broom: return std::min(child - 1, vertices / 2);
    }
    return 0;
}

}  // namespace

Edges make_edges(const Group& group, GraphForm form, int64_t vertices, int64_t count, Random& random) {
    Edges edges;
    std::unordered_set<uint64_t> taken;
    const auto add = [&](int64_t from, int64_t to) {
        const auto pair = static_cast<uint64_t>(std::min(from, to)) << 32 | static_cast<uint64_t>(std::max(from, to));
        if (!group.simple || group.tree || (from != to && taken.insert(pair).second)) edges.emplace_back(from, to);
    };
    if (group.connected || form != GraphForm::random) {
        for (int64_t child = 1; child < vertices && child <= count; ++child)
            add(parent_in(form, child, vertices, random), child);
    }
    if (group.simple && vertices * vertices <= 8 * count) {  // So dense that drawing would mostly meet taken pairs.
        Edges all;
        for (int64_t to = 0; to < vertices * vertices; ++to) all.emplace_back(to / vertices, to % vertices);
        random.shuffle(all);
        for (size_t i = 0; i < all.size() && std::ssize(edges) < count; ++i) add(all[i].first, all[i].second);
    } else {
        while (std::ssize(edges) < count && vertices > 0) {
            const int64_t from = random.in({0, vertices - 1});
            add(from, random.in({0, vertices - 1}));
        }
    }
    if ((form != GraphForm::random && form != GraphForm::shuffled_path) || vertices > 2 * count + 2) return edges;

    std::vector<int64_t> names(vertices);
    std::iota(names.begin(), names.end(), 0);
    random.shuffle(names);
    random.shuffle(edges);
    for (auto& [from, to] : edges) {
        std::tie(from, to) = random.one_in(2) ? std::pair(names[from], names[to]) : std::pair(names[to], names[from]);
    }
    return edges;
}

}  // namespace judge
