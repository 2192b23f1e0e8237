// PopStar: for each click, the size of the group of same-coloured stars under it.
//
// Idea:   The first click on a group floods it, a run of a row at a time, and signs its cells with the click's number.
//         Later clicks on the group repeat that click's answer.
// Cost:   O(cells + clicks) time, since no cell is flooded twice; O(cells) memory; no recursion.
// Tested: against an independent union-find, on named cases and in random stress tests.
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

const int MAX_SIDE = 1000;
const int MAX_CLICKS = 200000;
const int MAX_CELLS = (MAX_SIDE + 2) * (MAX_SIDE + 1);  // With an empty row above and below, and an empty column.
const char EMPTY = '.';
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
    int counted_by[MAX_CELLS];  // Where the colour is COUNTED: the first click on that group.

    int cell(int row, int column) const { return (row + 1) * width + column; }
};

void read_board(Board& board, int rows, int columns) {
    board.width = columns + 1;
    std::memset(board.colour, EMPTY, static_cast<size_t>(board.cell(rows + 1, 0)));
    for (int row = 0; row < rows; ++row) read_row(board.colour + board.cell(row, 0), columns);
}

// Counts the group of the star at `first`, and signs its cells with `click`. A run is a row's stretch of one colour.
int flood(Board& board, int first, int click) {
    static int queue[MAX_CELLS];  // A star enters at most once for each pair of stars, one above the other.
    char* const colours = board.colour;
    const char colour = colours[first];
    const int width = board.width;
    int tail = 0, size = 0;
    queue[tail++] = first;
    for (int head = 0; head < tail; ++head) {
        int cell = queue[head];
        if (colours[cell] != colour) continue;  // Its run was counted while it waited.
        while (colours[cell - 1] == colour) --cell;
        bool was_above = false, was_below = false;
        do {
            colours[cell] = COUNTED;
            board.counted_by[cell] = click;
            ++size;
            // Queue one star of each run that touches this one. An `if` here would often be mispredicted, so the
            // star is always written, and kept by moving the tail.
            const bool above = colours[cell - width] == colour, below = colours[cell + width] == colour;
            queue[tail] = cell - width;
            tail += static_cast<int>(above && !was_above);
            queue[tail] = cell + width;
            tail += static_cast<int>(below && !was_below);
            was_above = above;
            was_below = below;
        } while (colours[++cell] == colour);
    }
    return size;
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
        if (is_uncounted_star(board.colour[cells[i]])) answers[i] = flood(board, cells[i], i);
    }
    for (int i = 0; i < clicks; ++i) {
        answers[i] = board.colour[cells[i]] == COUNTED ? answers[board.counted_by[cells[i]]] : 0;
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
