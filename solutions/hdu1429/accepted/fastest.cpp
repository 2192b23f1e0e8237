// HDU 1429: the fewest minutes out of a maze with keys and doors, or -1 if that is not less than t.
//
// Idea:   A* over (cell, keys held). The lower bound is the shortest walk, with every door open, that picks up the
//         keys no escape can do without and then leaves. Bit-mask floods come first: they settle the mazes
//         that are hopeless or in which doors make no difference.
// Cost:   O(nm * 2^10 * 10) time a maze at worst; most mazes take a few passes over the grid. O(nm * 2^10) memory.
// Tested: against an independent brute force, on named cases and in random stress tests.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

const int MAX_SIDE = 20;
const int WIDTH = MAX_SIDE + 1;  // The spare column is a wall, and so are the rows above and below the maze.
const int CELLS = WIDTH * (MAX_SIDE + 2);
const int STEPS[4] = {1, -1, WIDTH, -WIDTH};
const int KEYS = 10;
const int KEY_SETS = 1 << KEYS;
const int ALL_KEYS = KEY_SETS - 1;
const int NO_KEY_FITS = KEY_SETS;  // A wall is a door whose key does not exist.
const short FAR = 10000;           // An escape has at most 11 legs, each of fewer than 400 steps.

// A set of cells, as one bit mask a row.
struct Cells {
    unsigned row[MAX_SIDE + 2];

    void add(int cell) { row[cell / WIDTH] |= 1U << cell % WIDTH; }

    bool has_any(const std::vector<int>& cells) const {
        for (size_t i = 0; i < cells.size(); ++i) {
            if (row[cells[i] / WIDTH] >> cells[i] % WIDTH & 1) return true;
        }
        return false;
    }
};

struct Maze {
    int deadline;
    int start;
    std::vector<int> exits;
    std::vector<int> copies[KEYS];  // The cells in which each key lies.
    std::vector<int> doors[KEYS];
    Cells floor;     // Every cell that is neither wall nor door.
    Cells unwalled;  // The floor and the doors.
    Cells exit_cells;
    short lock[CELLS];  // The keys it takes to enter a cell, as a bit mask.
    short gift[CELLS];  // The keys found in it.
};

// ---- Reading ----

void reject(const char* cause) {
    std::fprintf(stderr, "bad input: %s\n", cause);
    std::exit(1);
}

char buffer[1 << 16];
const char* cursor = buffer;
const char* buffer_end = buffer;

inline int peek() {
    if (cursor == buffer_end) {
        cursor = buffer;
        buffer_end = buffer + std::fread(buffer, 1, sizeof buffer, stdin);
        if (cursor == buffer_end) return EOF;
    }
    return static_cast<unsigned char>(*cursor);
}

inline bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Returns whether any input is left.
bool skip_spaces() {
    while (is_space(peek())) ++cursor;
    return peek() != EOF;
}

void skip_byte_order_mark() {
    if (peek() != EOF && buffer_end - cursor >= 3 && std::memcmp(cursor, "\xEF\xBB\xBF", 3) == 0) cursor += 3;
}

int read_number(int low, int high, const char* rule) {
    if (!skip_spaces()) reject("it ends in the middle of a case");
    int value = 0;
    for (; peek() != EOF && !is_space(peek()); ++cursor) {
        const int digit = peek() - '0';
        if (digit < 0 || digit > 9 || value > (high - digit) / 10) reject(rule);
        value = value * 10 + digit;
    }
    if (value < low) reject(rule);
    return value;
}

// Returns whether the tile can be entered without a key.
bool place_rare_tile(Maze& maze, int cell, int tile) {
    maze.lock[cell] = 0;
    if (tile >= 'a' && tile < 'a' + KEYS) {
        maze.gift[cell] = static_cast<short>(1 << (tile - 'a'));
        maze.copies[tile - 'a'].push_back(cell);
    } else if (tile >= 'A' && tile < 'A' + KEYS) {
        maze.lock[cell] = static_cast<short>(1 << (tile - 'A'));
        maze.doors[tile - 'A'].push_back(cell);
        maze.unwalled.add(cell);
    } else if (tile == '^') {
        maze.exits.push_back(cell);
        maze.exit_cells.add(cell);
    } else if (tile == '@') {
        if (maze.start != 0) reject("a maze has two starts");
        maze.start = cell;
    } else {
        reject(tile == EOF || is_space(tile) ? "a row is cut short" : "a tile is not one of . * @ ^ a-j A-J");
    }
    return maze.lock[cell] == 0;
}

void read_row(Maze& maze, int row, int columns) {
    skip_spaces();
    unsigned floor = 0;
    for (int column = 0; column < columns; ++column, ++cursor) {
        const int cell = row * WIDTH + column;
        int tile = peek();
        if ((tile | ('.' ^ '*')) != '.') {  // '.' and '*' differ in one bit, so one branch lets both pass.
            for (; tile == ' ' || tile == '\t'; tile = peek()) ++cursor;
            if (tile != '.' && tile != '*') {
                floor |= static_cast<unsigned>(place_rare_tile(maze, cell, tile)) << column;
                continue;
            }
        }
        maze.lock[cell] = static_cast<short>((tile == '*') * NO_KEY_FITS);
        floor |= static_cast<unsigned>(tile == '.') << column;
    }
    maze.floor.row[row] = floor;
    maze.unwalled.row[row] |= floor;
    if (peek() != EOF && !is_space(peek())) reject("a row is too long");
}

void read_maze(Maze& maze) {
    const int rows = read_number(2, MAX_SIDE, "n must be from 2 to 20");
    const int columns = read_number(2, MAX_SIDE, "m must be from 2 to 20");
    maze.deadline = std::min<int>(FAR, read_number(1, 2147483647, "t must be from 1 to 2147483647"));
    maze.start = 0;
    maze.exits.clear();
    for (int key = 0; key < KEYS; ++key) {
        maze.copies[key].clear();
        maze.doors[key].clear();
    }
    maze.unwalled = maze.exit_cells = maze.floor = Cells();
    std::fill(maze.lock, maze.lock + CELLS, static_cast<short>(NO_KEY_FITS));
    std::memset(maze.gift, 0, sizeof maze.gift);
    for (int row = 1; row <= rows; ++row) read_row(maze, row, columns);
    if (maze.start == 0) reject("a maze has no start");
}

// ---- What floods tell ----

// Grows `reached` through `open` by a step a minute, all rows at once. Returns the minute in which it touches an
// exit, or FAR if it stops growing first.
int spread(const Maze& maze, const Cells& open, Cells& reached) {
    for (int minute = 1;; ++minute) {
        Cells next = {};
        unsigned grown = 0, escaped = 0;
        for (int row = 1; row <= MAX_SIDE; ++row) {
            const unsigned here = reached.row[row];
            next.row[row] =
                (here | here << 1 | here >> 1 | reached.row[row - 1] | reached.row[row + 1]) & open.row[row];
            grown |= next.row[row] ^ here;
            escaped |= next.row[row] & maze.exit_cells.row[row];
        }
        reached = next;
        if (escaped != 0) return minute;
        if (grown == 0) return FAR;
    }
}

// The minutes to an exit for one who may enter just the cells in `open`.
int walk(const Maze& maze, const Cells& open) {
    Cells reached = {};
    reached.add(maze.start);
    return spread(maze, open, reached);
}

// Walks everywhere from the start, picking up those of `usable` that it finds, until it meets an exit or runs dry.
// Returns whether it met one; `held` is what it picked up until then.
bool can_escape(const Maze& maze, int usable, int& held) {
    Cells reached = {}, open = maze.floor;
    reached.add(maze.start);
    for (held = 0;;) {
        if (spread(maze, open, reached) != FAR) return true;
        const int before = held;
        for (int key = 0; key < KEYS; ++key) {
            if (!((usable & ~held) >> key & 1) || !reached.has_any(maze.copies[key])) continue;
            held |= 1 << key;
            for (size_t i = 0; i < maze.doors[key].size(); ++i) open.add(maze.doors[key][i]);
        }
        if (held == before) return false;
    }
}

// Of a set of keys that is enough to escape, those that no escape can do without.
int essential_keys(const Maze& maze, int enough) {
    int essential = 0;
    for (int key = 0, held = 0; key < KEYS; ++key) {
        if (!(enough >> key & 1)) continue;
        if (can_escape(maze, ALL_KEYS ^ 1 << key, held)) {
            enough &= held;
        } else {
            essential |= 1 << key;
        }
    }
    return essential;
}

// A key without a door is floor, and a door without a key is a wall.
void drop_unmatched(Maze& maze) {
    for (int key = 0; key < KEYS; ++key) {
        if (!maze.copies[key].empty() && !maze.doors[key].empty()) continue;
        for (size_t i = 0; i < maze.copies[key].size(); ++i) maze.gift[maze.copies[key][i]] = 0;
        for (size_t i = 0; i < maze.doors[key].size(); ++i) maze.lock[maze.doors[key][i]] = NO_KEY_FITS;
    }
}

// ---- The lower bound ----

// The steps from each cell to the nearest of `targets`, with every door open.
void measure(const Maze& maze, const std::vector<int>& targets, short* distance) {
    bool closed[CELLS];
    for (int cell = 0; cell < CELLS; ++cell) closed[cell] = maze.lock[cell] == NO_KEY_FITS;
    std::fill(distance, distance + CELLS, FAR);
    int queue[CELLS + 1], tail = 0;
    for (size_t i = 0; i < targets.size(); ++i) closed[queue[tail++] = targets[i]] = true;
    short steps = 0;
    for (int head = 0; head < tail; ++steps) {
        for (const int ring_end = tail; head < ring_end; ++head) {
            distance[queue[head]] = steps;
            for (int side = 0; side < 4; ++side) {
                const int next = queue[head] + STEPS[side];
                queue[tail] = next;
                tail += !closed[next];
                closed[next] = true;
            }
        }
    }
}

int nearest(const short* distance, const std::vector<int>& cells) {
    short least = FAR;
    for (size_t i = 0; i < cells.size(); ++i) least = std::min(least, distance[cells[i]]);
    return least;
}

// One short for each key, padded to a size that compilers turn into a few vector instructions.
const int LANES = 16;
typedef short PerKey[LANES];

inline int least_sum(const PerKey& a, const PerKey& b) {
    short least = FAR;
    for (int key = 0; key < LANES; ++key) least = std::min(least, static_cast<short>(a[key] + b[key]));
    return least;
}

struct Bound {
    int essential;
    short to_exit[CELLS];
    PerKey to_key[CELLS];
    PerKey tour[KEY_SETS];  // tour[wanted][k]: from key k, past the rest of `wanted`, to an exit.

    // Never more than the minutes left, and it drops by at most one in a step: what A* asks of it.
    int at(int cell, int held) const {
        const int wanted = essential & ~held;
        return wanted == 0 ? to_exit[cell] : least_sum(to_key[cell], tour[wanted]);
    }
};

// Held-Karp over the essential keys, where a leg is the shortest way between any copies of two keys.
void plan_tours(const Maze& maze, Bound& bound) {
    PerKey leg[KEYS] = {};
    for (int key = 0; key < KEYS; ++key) {
        if (!(bound.essential >> key & 1)) continue;
        short distance[CELLS];
        measure(maze, maze.copies[key], distance);
        for (int cell = 0; cell < CELLS; ++cell) bound.to_key[cell][key] = distance[cell];
        for (int from = 0; from < KEYS; ++from)
            leg[from][key] = static_cast<short>(nearest(distance, maze.copies[from]));
    }
    for (int wanted = 0; (wanted = (wanted - bound.essential) & bound.essential) != 0;) {  // Each subset, rising.
        std::fill(bound.tour[wanted], bound.tour[wanted] + LANES, FAR);
        for (int key = 0; key < KEYS; ++key) {
            if (!(wanted >> key & 1)) continue;
            const int rest = wanted ^ 1 << key;
            const int steps = rest ? least_sum(leg[key], bound.tour[rest]) : nearest(bound.to_exit, maze.copies[key]);
            bound.tour[wanted][key] = static_cast<short>(steps);
        }
    }
}

// ---- The search ----

struct State {
    short cell, held;
};

// The earliest known arrival in each state. A key set's row is cleared when a maze first needs it.
class Arrivals {
public:
    void reset() { std::memset(in_use_, 0, sizeof in_use_); }

    short* with(int held) {
        if (!in_use_[held]) std::fill(minute_[held], minute_[held] + CELLS, FAR);
        in_use_[held] = true;
        return minute_[held];
    }

    // Whether the cell is reached no later with one key more, which makes this state pointless.
    bool outdone(State state, int minute) const {
        for (int missing = ALL_KEYS ^ state.held; missing != 0; missing &= missing - 1) {
            const int richer = state.held | (missing & -missing);
            if (in_use_[richer] && minute_[richer][state.cell] <= minute) return true;
        }
        return false;
    }

private:
    bool in_use_[KEY_SETS];
    short minute_[KEY_SETS][CELLS];
};

// The fewest minutes to an exit, or `limit` if that is less.
int search(const Maze& maze, const Bound& bound, int limit) {
    static Arrivals arrivals;
    arrivals.reset();
    arrivals.with(0)[maze.start] = 0;
    // by_detour[d] holds the states whose arrival plus bound is d more than the start's. Taking the newest first
    // follows one promising path to its end.
    const int best_case = bound.at(maze.start, 0);
    const State first = {static_cast<short>(maze.start), 0};
    std::vector<std::vector<State> > by_detour(1, std::vector<State>(1, first));
    for (int detour = 0; best_case + detour < limit && detour < static_cast<int>(by_detour.size()); ++detour) {
        while (!by_detour[detour].empty()) {
            const State state = by_detour[detour].back();
            by_detour[detour].pop_back();
            const int minute = arrivals.with(state.held)[state.cell];
            if (bound.to_exit[state.cell] == 0) return minute;
            if (arrivals.outdone(state, minute)) continue;
            for (int side = 0; side < 4; ++side) {
                const int cell = state.cell + STEPS[side];
                if (maze.lock[cell] & ~state.held) continue;
                const int held = state.held | maze.gift[cell];
                short& arrival = arrivals.with(held)[cell];
                if (arrival <= minute + 1) continue;
                arrival = static_cast<short>(minute + 1);
                const int estimate = arrival + bound.at(cell, held);
                if (estimate >= limit) continue;
                const size_t slot = static_cast<size_t>(estimate - best_case);
                if (slot >= by_detour.size()) by_detour.resize(slot + 1);
                const State next = {static_cast<short>(cell), static_cast<short>(held)};
                by_detour[slot].push_back(next);
            }
        }
        std::vector<State>().swap(by_detour[detour]);  // Gives its memory back.
    }
    return limit;
}

// The fewest minutes to an exit, or any number from the deadline up if there is no escape before it.
int escape_time(Maze& maze) {
    const int without_keys = walk(maze, maze.floor);
    if (without_keys == walk(maze, maze.unwalled)) return without_keys;
    int enough = 0;
    if (without_keys == FAR && !can_escape(maze, ALL_KEYS, enough)) return FAR;
    drop_unmatched(maze);
    static Bound bound;
    bound.essential = essential_keys(maze, enough);
    measure(maze, maze.exits, bound.to_exit);
    if (bound.essential != 0) plan_tours(maze, bound);
    return search(maze, bound, std::min(without_keys, maze.deadline));
}

}  // namespace

int main() {
    static Maze maze;
    skip_byte_order_mark();
    while (skip_spaces()) {
        read_maze(maze);
        const int minutes = escape_time(maze);
        std::printf("%d\n", minutes < maze.deadline ? minutes : -1);
    }
    return 0;
}
