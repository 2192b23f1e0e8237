// Draws a shortest escape for each maze on standard input, or says why there is none. Usage: route < mazes
//
// Idea:   The search of solution.cpp, in which each state also remembers the one that it was reached from.
// Tested: by walking the drawn routes, and against the reference's times.
#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace {

constexpr int ALL_KEYS = (1 << 10) - 1;
constexpr long MOST_CELLS = 10000;

struct Maze {
    std::vector<std::string> rows;
    double deadline = 0;

    // Outside the maze is wall.
    char at(int row, int column) const {
        const bool inside = row >= 0 && row < std::ssize(rows) && column >= 0 && column < std::ssize(rows[row]);
        return inside ? rows[row][column] : '*';
    }

    bool has(char tile) const {
        return std::any_of(rows.begin(), rows.end(), [&](auto& row) { return row.find(tile) != std::string::npos; });
    }
};

struct State {
    int row, column, keys;

    auto operator<=>(const State&) const = default;
};

struct Search {
    std::vector<State> route;  // From a start to an exit; empty if there is none.
    int keys_found = 0, doors_met = 0;
};

// The bit of a key, if `first` is 'a', or of a door, if it is 'A'.
int bit_of(char tile, char first) { return tile >= first && tile < first + 10 ? 1 << (tile - first) : 0; }

std::string letters_of(int bits, char first) {
    std::string letters;
    for (char letter = first; letter < first + 10; ++letter) {
        if ((bits & bit_of(letter, first)) != 0) letters += (letters.empty() ? "" : ", ") + std::string(1, letter);
    }
    return letters;
}

Search search(const Maze& maze, int first_keys) {
    std::map<State, std::optional<State> > came_from;
    std::deque<State> queue;
    for (int row = 0; row < std::ssize(maze.rows); ++row) {
        for (int column = 0; column < std::ssize(maze.rows[row]); ++column) {
            if (maze.at(row, column) == '@') came_from[queue.emplace_back(State{row, column, first_keys})];
        }
    }
    Search found;
    for (; !queue.empty() && maze.at(queue.front().row, queue.front().column) != '^'; queue.pop_front()) {
        const State from = queue.front();
        for (const auto& [down, right] : {std::pair(0, 1), {1, 0}, {0, -1}, {-1, 0}}) {
            const char tile = maze.at(from.row + down, from.column + right);
            found.doors_met |= bit_of(tile, 'A');
            if (tile == '*' || (bit_of(tile, 'A') & ~from.keys) != 0) continue;
            const State to{from.row + down, from.column + right, from.keys | bit_of(tile, 'a')};
            found.keys_found |= to.keys;
            if (came_from.emplace(to, from).second) queue.push_back(to);
        }
    }
    if (queue.empty()) return found;
    for (std::optional<State> at = queue.front(); at; at = came_from[*at]) found.route.push_back(*at);
    std::reverse(found.route.begin(), found.route.end());
    return found;
}

std::string why_no_way_out(const Maze& maze, const Search& failed) {
    if (!maze.has('@')) return "the maze has no start";
    if (!maze.has('^')) return "the maze has no exit";
    if (search(maze, ALL_KEYS).route.empty()) return "walls cut off the exit, even with every door open";
    return "no key can be reached for door " + letters_of(failed.doors_met & ~failed.keys_found, 'A');
}

// A leg ends at a new key or at the exit. Its walker is drawn as @, and the floor that it crosses as o.
void draw_legs(const Maze& maze, const std::vector<State>& route) {
    for (size_t begin = 0, end = 1; end < route.size(); ++end) {
        if (route[end].keys == route[begin].keys && end + 1 < route.size()) continue;
        std::vector<std::string> picture = maze.rows;
        for (std::string& row : picture) std::replace(row.begin(), row.end(), '@', '.');
        std::string moves;
        for (size_t i = begin + 1; i <= end; ++i) {
            const State &from = route[i - 1], &to = route[i];
            moves += to.row != from.row ? (to.row > from.row ? 'D' : 'U') : (to.column > from.column ? 'R' : 'L');
            if (i < end && bit_of(maze.at(to.row, to.column), 'A') == 0) picture[to.row][to.column] = 'o';
        }
        picture[route[begin].row][route[begin].column] = '@';
        const std::string key = letters_of(route[end].keys & ~route[begin].keys, 'a');
        std::cout << "\nminutes " << begin << " to " << end << ": " << moves
                  << (key.empty() ? ", out\n" : ", picks up key " + key + '\n');
        for (const std::string& row : picture) std::cout << "  " << row << '\n';
        begin = end;
    }
}

void explain(const Maze& maze) {
    const Search found = search(maze, 0);
    const long minutes = std::ssize(found.route) - 1;
    if (found.route.empty()) {
        std::cout << "no escape: " << why_no_way_out(maze, found) << '\n';
    } else if (static_cast<double>(minutes) >= maze.deadline) {
        std::cout << "no escape: the way out takes " << minutes << " minutes, and the guard is back at minute "
                  << static_cast<long>(std::max(0.0, maze.deadline)) << '\n';
    } else {
        std::cout << "out in " << minutes << (minutes == 1 ? " minute\n" : " minutes\n");
        draw_legs(maze, found.route);
    }
}

// Skips blanks, control characters and a byte order mark. Returns whether any input is left.
bool has_more() {
    while (std::cin.peek() != EOF && (std::cin.peek() <= ' ' || std::cin.peek() > '~')) std::cin.get();
    return std::cin.peek() != EOF;
}

std::optional<Maze> read_maze() {
    Maze maze;
    int rows = 0, columns = 0;
    if (!(std::cin >> rows >> columns >> maze.deadline)) return std::nullopt;
    if (rows < 0 || columns < 0 || (rows + 1.0) * (columns + 1.0) > MOST_CELLS) return std::nullopt;
    maze.rows.resize(rows);
    for (std::string& row : maze.rows) {
        for (std::string word; std::ssize(row) < columns; row += word) {
            if (!(std::cin >> word)) return std::nullopt;
        }
        row.resize(columns);
        for (char& tile : row) tile = tile > ' ' && tile <= '~' && tile != 'o' ? tile : '.';
    }
    return maze;
}

}  // namespace

int main() {
    for (int number = 1; has_more(); ++number) {
        const std::optional<Maze> maze = read_maze();
        if (!maze) {
            std::cerr << "maze " << number << " is cut short or too large; a maze is `n m t`, then n rows of m tiles\n";
            return 1;
        }
        std::cout << (number > 1 ? "\n" : "") << "maze " << number << ": ";
        explain(*maze);
    }
}
