// PopStar: for each click, the size of the group of same-coloured stars under it.
//
// Idea:   Clicks do not change the board, so find every group once, before the first click. A flood fill gives each
//         group a label and a size, and a click only looks them up.
// Cost:   O(cells + clicks) time, since each star is labelled once; O(cells) memory; no recursion.
// Tested: against an independent union-find, on named cases and in random stress tests.
#include <cstdio>
#include <cstdlib>
#include <vector>

const char EMPTY = '.';
const int MOST_CELLS = 16000000;

// The cells row after row, inside a border of empty ones, so that no step needs a bounds check.
struct Board {
    int rows, columns;
    std::vector<char> colour;
    std::vector<int> label;       // Of each cell: its group, or 0 for none.
    std::vector<int> group_size;  // Of each label.

    int cell(int row, int column) const { return (row + 1) * (columns + 2) + column + 1; }
};

// Gives a new label to the group of the star at `first`. A star gets it on entering the queue, so it enters once.
void label_group(Board& board, int first) {
    static int queue[MOST_CELLS];
    const int steps[4] = {1, -1, board.columns + 2, -(board.columns + 2)};
    const int label = static_cast<int>(board.group_size.size());
    const char colour = board.colour[first];
    int size = 1;
    queue[0] = first;
    board.label[first] = label;
    for (int head = 0; head < size; ++head) {
        for (int side = 0; side < 4; ++side) {
            const int next = queue[head] + steps[side];
            if (board.colour[next] != colour || board.label[next] != 0) continue;
            board.label[next] = label;
            queue[size++] = next;
        }
    }
    board.group_size.push_back(size);
}

void label_groups(Board& board) {
    board.label.assign(board.colour.size(), 0);
    board.group_size.assign(1, 0);  // Label 0 selects nothing.
    for (int cell = 0; cell < static_cast<int>(board.colour.size()); ++cell) {
        if (board.colour[cell] != EMPTY && board.label[cell] == 0) label_group(board, cell);
    }
}

int stars_selected(const Board& board, int row, int column) {
    const bool inside = row >= 0 && row < board.rows && column >= 0 && column < board.columns;
    return inside ? board.group_size[board.label[board.cell(row, column)]] : 0;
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

int read_number() {
    skip_blanks();
    const int sign = ahead == '-' ? -1 : 1;
    if (ahead == '-' || ahead == '+') ahead = std::getchar();
    if (ahead < '0' || ahead > '9') give_up("a case is cut short: a number is missing");
    int value = 0;
    for (; ahead >= '0' && ahead <= '9'; ahead = std::getchar()) {
        if (value < 100000000) value = value * 10 + (ahead - '0');  // A huge number stays merely large.
    }
    return sign * value;
}

// Any character but the dot is a colour.
void read_row(char* row, int columns) {
    skip_blanks();
    for (int column = 0; column < columns; ++column, ahead = std::getchar()) {
        while (ahead == ' ' || ahead == '\t') ahead = std::getchar();
        if (ahead < ' ') give_up("a row is cut short");
        row[column] = static_cast<char>(ahead);
    }
    while (columns > 0 && ahead > ' ') ahead = std::getchar();  // Cells beyond the last column do not count.
}

// A million calls of printf would take as long as the labelling.
void print_digits(int number) {
    if (number >= 10) print_digits(number / 10);
    std::putchar('0' + number % 10);
}

int main() {
    Board board;
    while (skip_blanks()) {
        board.rows = read_number();
        board.columns = read_number();
        const int clicks = read_number();
        if (board.rows < 0 || board.columns < 0 || board.rows + 2 > MOST_CELLS / (board.columns + 2)) {
            give_up("a board of this size cannot be held");
        }
        board.colour.assign((board.rows + 2) * (board.columns + 2), EMPTY);
        for (int row = 0; row < board.rows; ++row) read_row(&board.colour[board.cell(row, 0)], board.columns);
        label_groups(board);
        for (int click = 0; click < clicks; ++click) {
            const int row = read_number();
            print_digits(stars_selected(board, row, read_number()));
            std::putchar('\n');
        }
    }
}
