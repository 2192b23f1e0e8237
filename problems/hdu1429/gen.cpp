// Usage: gen SEED [SHAPE] [CASES]. The shapes are listed in README.md; "mixed" draws from the small ones.
#include <algorithm>
#include <climits>
#include <queue>
#include <string>
#include <vector>

#include "kit/gen.hpp"

namespace {

struct Maze {
    int rows, columns;
    std::string tiles;  // Row after row.

    std::vector<int> neighbours(int cell) const {
        std::vector<int> cells;
        if (cell >= columns) cells.push_back(cell - columns);
        if (cell / columns + 1 < rows) cells.push_back(cell + columns);
        if (cell % columns > 0) cells.push_back(cell - 1);
        if (cell % columns + 1 < columns) cells.push_back(cell + 1);
        return cells;
    }
};

// Puts each of `special` in a cell of its own among the first `cells`.
void sprinkle(kit::Gen& gen, Maze& maze, const std::string& special, int cells) {
    const std::vector<int> places = gen.distinct(static_cast<int>(special.size()), 0, cells - 1);
    for (size_t i = 0; i < special.size(); ++i) maze.tiles[places[i]] = special[i];
}

Maze scatter(kit::Gen& gen, int rows, int columns, const std::string& alphabet, const std::string& special = "@^") {
    Maze maze{rows, columns, gen.string(rows * columns, alphabet)};
    sprinkle(gen, maze, special, rows * columns);
    return maze;
}

// One winding corridor with the start inside it. Each key lies behind the door of the key before, on the other side
// of the start, so every leg leads back through the start.
Maze corridor(kit::Gen& gen, int rows, int columns, int most_keys) {
    std::vector<int> path;
    for (int row = 0; row < rows; row += 2) {
        for (int i = 0; i < columns; ++i) path.push_back(row * columns + (row % 4 == 0 ? i : columns - 1 - i));
        if (row + 2 < rows) path.push_back(path.back() + columns);
    }
    const int length = static_cast<int>(path.size());
    const int keys = gen.integer(1, std::min(most_keys, (length - 2) / 2));
    std::string order = "a@";
    for (int key = 0; key < keys; ++key) {
        const char door = static_cast<char>('A' + key);
        const char prize = key + 1 < keys ? static_cast<char>('b' + key) : '^';
        order = key % 2 == 0 ? order + door + prize : std::string{prize, door} + order;
    }
    std::vector<int> stops = gen.distinct(static_cast<int>(order.size()), 0, length - 1);
    std::sort(stops.begin(), stops.end());
    Maze maze{rows, columns, std::string(static_cast<size_t>(rows) * columns, '*')};
    for (const int cell : path) maze.tiles[cell] = '.';
    for (size_t i = 0; i < order.size(); ++i) maze.tiles[path[stops[i]]] = order[i];
    return maze;
}

Maze seal(Maze maze) {
    for (const int cell : maze.neighbours(static_cast<int>(maze.tiles.find('^')))) {
        if (maze.tiles[cell] != '@') maze.tiles[cell] = '*';
    }
    return maze;
}

// An open hall that holds all ten keys, and all ten doors before the exit: nearly every state can be reached.
Maze gauntlet(kit::Gen& gen) {
    Maze maze{20, 20, gen.string(18 * 20, "...................*") + ".*******************.........ABCDEFGHIJ^"};
    sprinkle(gen, maze, "@abcdefghij", 17 * 20);
    return maze;
}

Maze make_maze(kit::Gen& gen, std::string shape) {
    if (shape == "gauntlet") return gauntlet(gen);
    if (shape == "largest") return scatter(gen, 20, 20, "...*", "@^abcdefghijABCDEFGHIJABCDEFGHIJABCDEFGHIJ");
    if (shape == "mixed") shape = gen.pick(std::vector<std::string>{"small", "repeated", "sealed", "detour", "chain"});
    const int rows = gen.length(2, 9);
    const int columns = gen.length(2, 9);
    if (shape == "small") return scatter(gen, rows, columns, "......***aAbBcCjJ");
    if (shape == "repeated") return scatter(gen, rows, columns, "..*aaAAbB");
    if (shape == "sealed") return seal(scatter(gen, rows, columns, "......aAbB"));
    kit::Gen::require(shape == "detour" || shape == "chain",
                      "the shapes are mixed, small, repeated, sealed, detour, chain, largest and gauntlet");
    return corridor(gen, rows, columns + 2, shape == "chain" ? 10 : 1);
}

// Only used to aim t; 0 if there is no way out.
int escape_time(const Maze& maze) {
    struct State {
        int cell, keys, minute;
    };
    std::vector<bool> seen(maze.tiles.size() << 10);
    std::queue<State> queue;
    for (queue.push({static_cast<int>(maze.tiles.find('@')), 0, 0}); !queue.empty(); queue.pop()) {
        const State state = queue.front();
        for (const int cell : maze.neighbours(state.cell)) {
            const char tile = maze.tiles[cell];
            if (tile == '^') return state.minute + 1;
            if (tile == '*' || (tile >= 'A' && tile <= 'J' && !(state.keys >> (tile - 'A') & 1))) continue;
            const int keys = tile >= 'a' ? state.keys | 1 << (tile - 'a') : state.keys;
            if (!seen[cell << 10 | keys]) queue.push({cell, keys, state.minute + 1});
            seen[cell << 10 | keys] = true;
        }
    }
    return 0;
}

int make_deadline(kit::Gen& gen, const Maze& maze) {
    switch (gen.weighted({3, 2, 2, 2})) {
        case 0: return escape_time(maze) + 1;
        case 1: return std::max(1, escape_time(maze));
        case 2: return gen.length(1, 1000);
        default: return INT_MAX;
    }
}

}  // namespace

int main(int argc, char** argv) {
    kit::Gen gen(argc, argv);
    const int asked = std::atoi(gen.argument(1, "0").c_str());
    const int cases = asked > 0 ? asked : gen.length(1, 3);
    for (int index = 0; index < cases; ++index) {
        const Maze maze = make_maze(gen, gen.argument(0, "mixed"));
        if (index > 0) kit::print();
        kit::print(maze.rows, maze.columns, make_deadline(gen, maze));
        for (size_t at = 0; at < maze.tiles.size(); at += maze.columns) kit::print(maze.tiles.substr(at, maze.columns));
    }
}
