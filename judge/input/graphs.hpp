// Edges for the graph shapes of a description.
#pragma once

#include "input/style.hpp"

namespace judge {

using Edges = std::vector<std::pair<int64_t, int64_t>>;

// Between vertices from 0. Fewer than asked for only if the group's rules leave no room.
Edges make_edges(const Group& group, GraphForm form, int64_t vertices, int64_t count, Random& random);

}  // namespace judge
