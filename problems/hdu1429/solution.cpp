// HDU 1429: the fewest minutes out of a maze with keys and doors, or -1 if that is not less than t.
//
// Idea:   Breadth-first search. A state is a cell and the set of keys held, since a cell is worth a second visit
//         with a new key. Ten keys make a bit mask below 1024.
// Cost:   O(nm * 2^10) time and memory a maze.
// Tested: against an independent brute force, on named cases and in random stress tests.
#include <cstdio>
#include <cstdlib>
#include <vector>

const int KEY_SETS = 1 << 10;
const int WALL = KEY_SETS;  // A wall is a door whose key does not exist.
const int MOST_CELLS = 20000;

struct Cell {
    int lock;  // The key that it takes to enter, as a bit mask.
    int key;   // The key that lies here.
    bool is_exit;
};

struct State {
    int cell, keys;
};

// The cells row after row, inside a border of walls, so that no step needs a bounds check.
struct Maze {
    int width, deadline;
    std::vector<Cell> cells;
    std::vector<State> starts;
};

// ---- The search ----

int escape_time(const Maze& maze) {
    const int steps[4] = {1, -1, maze.width, -maze.width};
    const size_t cells = maze.cells.size();
    std::vector<char> seen(KEY_SETS * cells);
    std::vector<State> now = maze.starts, next;  // The states first reached in the last minute, and in this one.
    for (int minute = 1; minute < maze.deadline && !now.empty(); ++minute) {
        for (size_t i = 0; i < now.size(); ++i) {
            const State from = now[i];
            for (int side = 0; side < 4; ++side) {
                const Cell& cell = maze.cells[from.cell + steps[side]];
                if ((cell.lock & ~from.keys) != 0) continue;
                if (cell.is_exit) return minute;
                const State to = {from.cell + steps[side], from.keys | cell.key};
                if (seen[to.keys * cells + to.cell]) continue;
                seen[to.keys * cells + to.cell] = true;
                next.push_back(to);
            }
        }
        now.swap(next);
        next.clear();
    }
    return -1;
}

// ---- Reading. Any control character counts as a blank, which covers CRLF and an old editor's Ctrl-Z. ----

int ahead = ' ';  // The next character.

void give_up(const char* cause) {
    std::fprintf(stderr, "bad input: %s\n", cause);
    std::exit(1);
}

// Skips a byte order mark too. Returns whether any input is left.
bool skip_blanks() {
    while (ahead != EOF && (ahead <= ' ' || ahead == 0xEF || ahead == 0xBB || ahead == 0xBF)) ahead = std::getchar();
    return ahead != EOF;
}

// A negative number reads as 0, and a huge one as 10^8 or more.
int read_number() {
    skip_blanks();
    const bool is_negative = ahead == '-';
    if (ahead == '-' || ahead == '+') ahead = std::getchar();
    if (ahead < '0' || ahead > '9') give_up("a case is cut short: n, m or t is missing");
    int value = 0;
    for (; ahead >= '0' && ahead <= '9'; ahead = std::getchar()) {
        if (value < 100000000) value = value * 10 + (ahead - '0');
    }
    return is_negative ? 0 : value;
}

void read_row(Maze& maze, int first_cell, int columns) {
    skip_blanks();
    for (int at = first_cell; at < first_cell + columns; ++at, ahead = std::getchar()) {
        while (ahead == ' ' || ahead == '\t') ahead = std::getchar();
        if (ahead < ' ') give_up("a row is cut short");
        Cell& cell = maze.cells[at];  // An unknown tile is floor.
        cell.lock = ahead == '*' ? WALL : ahead >= 'A' && ahead <= 'J' ? 1 << (ahead - 'A') : 0;
        cell.key = ahead >= 'a' && ahead <= 'j' ? 1 << (ahead - 'a') : 0;
        cell.is_exit = ahead == '^';
        const State empty_handed = {at, 0};
        if (ahead == '@') maze.starts.push_back(empty_handed);
    }
    while (columns > 0 && ahead > ' ') ahead = std::getchar();  // Tiles beyond the last column do not count.
}

Maze read_maze() {
    const int rows = read_number();
    const int columns = read_number();
    if (rows + 2 > MOST_CELLS / (columns + 2)) give_up("a maze is too large");
    const Cell wall = {WALL, 0, false};
    Maze maze;
    maze.width = columns + 2;
    maze.deadline = read_number();
    maze.cells.assign((rows + 2) * maze.width, wall);
    for (int row = 1; row <= rows; ++row) read_row(maze, row * maze.width + 1, columns);
    return maze;
}

int main() {
    while (skip_blanks()) std::printf("%d\n", escape_time(read_maze()));
    return 0;
}
