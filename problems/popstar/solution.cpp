// PopStar: for each click, the size of the group of same-coloured stars under it.
//
// Idea:   The first click on a group floods it, a run of a row at a time, and writes the size into all of its cells.
//         Later clicks only look the size up.
// Cost:   O(cells + clicks) time, since no cell is flooded twice; O(cells) memory; no recursion.
// Tested: against an independent union-find, on named cases and in random stress tests.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

const int MAX_SIDE = 1000;
const int MAX_CLICKS = 200000;
const int MAX_CELLS = (MAX_SIDE + 2) * (MAX_SIDE + 1);  // With an empty row above and below, and an empty column.
const char EMPTY = '.';
const char LONE = '1';     // A star that has been found to stand alone.
const char COUNTED = '#';  // A star whose group's size is known.

// ---- Reading and writing ----

char output[1 << 16];
size_t output_size = 0;

void flush_output() {
    std::fwrite(output, 1, output_size, stdout);
    output_size = 0;
}

// The digits are laid out backwards, then copied in one move of fixed size.
inline void write_line(unsigned number) {
    const size_t LONGEST = 8;  // "1000000" and its newline.
    if (output_size + LONGEST > sizeof output) flush_output();
    char line[2 * LONGEST] = {};
    size_t begin = LONGEST - 1;
    line[begin] = '\n';
    do {
        line[--begin] = static_cast<char>('0' + number % 10);
        number /= 10;
    } while (number != 0);
    std::memcpy(output + output_size, line + begin, LONGEST);
    output_size += LONGEST - begin;
}

void reject(const char* cause) {
    flush_output();
    std::fprintf(stderr, "bad input: %s\n", cause);
    std::exit(1);
}

char input[1 << 16];
const char* cursor = input;
const char* input_end = input;

inline int peek() {
    if (cursor == input_end) {
        cursor = input;
        input_end = input + std::fread(input, 1, sizeof input, stdin);
        if (cursor == input_end) return EOF;
    }
    return static_cast<unsigned char>(*cursor);
}

inline bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Returns whether any input is left.
inline bool skip_spaces() {
    while (is_space(peek())) ++cursor;
    return peek() != EOF;
}

void skip_byte_order_mark() {
    if (peek() != EOF && input_end - cursor >= 3 && std::memcmp(cursor, "\xEF\xBB\xBF", 3) == 0) cursor += 3;
}

inline int read_number(int low, int high, const char* rule) {
    if (!skip_spaces()) reject("it ends in the middle of a case");
    int value = 0, c = peek();
    for (; c >= '0' && c <= '9' && value <= high; ++cursor, c = peek()) value = value * 10 + (c - '0');
    if (value < low || value > high || (c != EOF && !is_space(c))) reject(rule);
    return value;
}

bool is_cell[256];

void read_row(char* row, int columns) {
    skip_spaces();
    for (int column = 0; column < columns;) {
        const char* next = cursor;  // A local cursor stays in a register.
        const char* const end = input_end;
        while (column < columns && next != end && is_cell[static_cast<unsigned char>(*next)]) row[column++] = *next++;
        cursor = next;
        if (column == columns) break;
        const int c = peek();
        if (c == EOF || c == '\r' || c == '\n') reject("a row is cut short");
        if (is_space(c)) {
            ++cursor;
        } else if (!is_cell[c]) {
            reject("a cell is not one of R B G Y P .");
        }
    }
    if (peek() != EOF && !is_space(peek())) reject("a row is too long");
}

// ---- The board ----

struct Board {
    int width;  // One more than the columns.
    char colour[MAX_CELLS];
    int group_size[MAX_CELLS];  // Only meaningful where the colour is COUNTED.

    int cell(int row, int column) const { return (row + 1) * width + column; }
};

void read_board(Board& board, int rows, int columns) {
    board.width = columns + 1;
    std::memset(board.colour, EMPTY, static_cast<size_t>(board.cell(rows + 1, 0)));
    for (int row = 0; row < rows; ++row) read_row(board.colour + board.cell(row, 0), columns);
}

// Neighbouring stars of one colour in one row: the cells from `begin` up to, but without, `end`.
struct Run {
    int begin, end;
};

// Finds the run around a star and marks it. Runs are marked as they enter the queue, so each enters once.
inline Run take_run(char* colours, int cell) {
    const char colour = colours[cell];
    Run run = {cell, cell};
    while (colours[run.end] == colour) colours[run.end++] = COUNTED;
    while (colours[run.begin - 1] == colour) colours[--run.begin] = COUNTED;
    return run;
}

void flood(Board& board, int first) {
    static Run queue[MAX_SIDE * MAX_SIDE];
    char* const colours = board.colour;
    const char colour = colours[first];
    const int width = board.width;
    int runs = 0, size = 0;
    queue[runs++] = take_run(colours, first);
    for (int head = 0; head < runs; ++head) {
        const Run run = queue[head];
        size += run.end - run.begin;
        for (int cell = run.begin; cell < run.end; ++cell) {
            if (colours[cell - width] == colour) queue[runs++] = take_run(colours, cell - width);
            if (colours[cell + width] == colour) queue[runs++] = take_run(colours, cell + width);
        }
    }
    if (size == 1) {
        colours[first] = LONE;  // Spares a write to the large table.
        return;
    }
    for (int i = 0; i < runs; ++i) std::fill(board.group_size + queue[i].begin, board.group_size + queue[i].end, size);
}

inline bool is_uncounted_star(char colour) { return colour >= 'A'; }

// Each step takes all clicks before the next begins. Short loops let the processor overlap their cache misses.
void answer_clicks(Board& board, int rows, int columns, int clicks) {
    static int cells[MAX_CLICKS], answers[MAX_CLICKS];
    for (int i = 0; i < clicks; ++i) {
        const int row = read_number(0, rows - 1, "x must be from 0 to n - 1");
        cells[i] = board.cell(row, read_number(0, columns - 1, "y must be from 0 to m - 1"));
    }
    for (int i = 0; i < clicks; ++i) {
        if (is_uncounted_star(board.colour[cells[i]])) flood(board, cells[i]);
    }
    for (int i = 0; i < clicks; ++i) {
        const char colour = board.colour[cells[i]];
        answers[i] = colour == COUNTED ? board.group_size[cells[i]] : colour == LONE;
    }
    for (int i = 0; i < clicks; ++i) write_line(static_cast<unsigned>(answers[i]));
}

}  // namespace

int main() {
    static Board board;
    for (const char* c = "RBGYP."; *c != '\0'; ++c) is_cell[static_cast<unsigned char>(*c)] = true;
    int cells_left = 4000000, clicks_left = 1000000;
    skip_byte_order_mark();
    while (skip_spaces()) {
        const int rows = read_number(1, MAX_SIDE, "n must be from 1 to 1000");
        const int columns = read_number(1, MAX_SIDE, "m must be from 1 to 1000");
        const int clicks = read_number(1, MAX_CLICKS, "q must be from 1 to 200000");
        cells_left -= rows * columns;
        clicks_left -= clicks;
        if (cells_left < 0 || clicks_left < 0) reject("a file holds at most 4000000 cells and 1000000 clicks");
        read_board(board, rows, columns);
        answer_clicks(board, rows, columns, clicks);
    }
    flush_output();
    return 0;
}
