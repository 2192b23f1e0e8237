// PopStar: for each click, the size of the group of same-coloured stars under it.
//
// Idea:   Clicks do not change the board, so find every group once, before the first click. A flood fill notes the
//         size of a group on each of its stars, and a click only looks that up.
// Cost:   O(cells + clicks) time, since each star joins one group; O(cells) memory; no recursion.
// Tested: against an independent union-find, on named cases and in random stress tests.
#include <cstdio>
#include <cstdlib>
#include <vector>

const char EMPTY = '.';  // Any other character is a colour.
const int MOST_CELLS = 16000000;

// For each cell, the size of its group, or 0 if it is empty. The board is row after row, inside a border of empty
// cells, so that no step needs a bounds check.
std::vector<int> group_sizes(const std::vector<char>& board, int width) {
    const int steps[4] = {1, -1, width, -width};
    std::vector<int> sizes(board.size()), group;
    for (int first = 0; first < static_cast<int>(board.size()); ++first) {
        if (board[first] == EMPTY || sizes[first] != 0) continue;
        group.assign(1, first);  // The queue of the flood fill. Nothing leaves it, so it ends as the whole group.
        sizes[first] = 1;
        for (size_t head = 0; head < group.size(); ++head) {
            for (int side = 0; side < 4; ++side) {
                const int next = group[head] + steps[side];
                if (board[next] != board[first] || sizes[next] != 0) continue;
                sizes[next] = 1;  // It is marked as it enters the queue, so it enters once.
                group.push_back(next);
            }
        }
        for (size_t i = 0; i < group.size(); ++i) sizes[group[i]] = static_cast<int>(group.size());
    }
    return sizes;
}

void give_up(const char* cause) {
    std::fprintf(stderr, "bad input: %s\n", cause);
    std::exit(1);
}

// Skips blanks, an old editor's Ctrl-Z and a byte order mark.
bool has_more_input() { return std::scanf("%*[\1- \xEF\xBB\xBF]") != EOF && !std::feof(stdin); }

int read_number() {
    int value = 0;  // Only nine digits are kept, so a huge number is merely large.
    if (std::scanf("%9d%*[0-9]", &value) != 1) give_up("a case is cut short: a number is missing");
    return value;
}

// Blanks may stand between the cells, and cells beyond the last column do not count.
void read_row(char* row, int columns) {
    static char word[MOST_CELLS + 1];
    has_more_input();
    for (int filled = 0; filled < columns;) {
        if (std::scanf("%16000000[^\1- ]%*[ \t]", word) != 1) give_up("a row is cut short");
        for (int i = 0; word[i] != '\0' && filled < columns; ++i) row[filled++] = word[i];
    }
}

int main() {
    while (has_more_input()) {
        const int rows = read_number();
        const int columns = read_number();
        const int clicks = read_number();
        const int width = columns + 2;
        if (rows < 0 || columns < 0 || rows + 2 > MOST_CELLS / width) give_up("a board of this size cannot be held");
        std::vector<char> board((rows + 2) * width, EMPTY);
        for (int row = 1; row <= rows; ++row) read_row(&board[row * width + 1], columns);

        const std::vector<int> sizes = group_sizes(board, width);
        for (int click = 0; click < clicks; ++click) {
            const int row = read_number();
            const int column = read_number();
            const bool is_inside = row >= 0 && row < rows && column >= 0 && column < columns;
            std::printf("%d\n", is_inside ? sizes[(row + 1) * width + column + 1] : 0);
        }
    }
    return 0;
}
