// The speed baseline for HDU 1429: breadth-first search over (cell, key set).
#include <cstdio>
#include <cstring>

static char grid[20][32];
static bool seen[1024][400];
static int queue[1024 * 400];

static int escape_time(int rows, int cols, int deadline, int start) {
    static const int d_row[] = {1, -1, 0, 0}, d_col[] = {0, 0, 1, -1};
    std::memset(seen, 0, sizeof seen);
    int head = 0, tail = 0;
    queue[tail++] = start;
    seen[0][start] = true;
    for (int minute = 1; minute < deadline && head < tail; ++minute) {
        for (const int end = tail; head < end; ++head) {
            const int cell = queue[head] & 511, keys = queue[head] >> 9;
            for (int d = 0; d < 4; ++d) {
                const int row = cell / 20 + d_row[d], col = cell % 20 + d_col[d];
                if (row < 0 || col < 0 || row >= rows || col >= cols) continue;
                const char tile = grid[row][col];
                if (tile == '*') continue;
                if (tile >= 'A' && tile <= 'J' && !(keys >> (tile - 'A') & 1)) continue;
                if (tile == '^') return minute;
                const int held = tile >= 'a' && tile <= 'j' ? keys | 1 << (tile - 'a') : keys;
                const int next = row * 20 + col;
                if (seen[held][next]) continue;
                seen[held][next] = true;
                queue[tail++] = held << 9 | next;
            }
        }
    }
    return -1;
}

int main() {
    int rows, cols, deadline;
    while (std::scanf("%d %d %d", &rows, &cols, &deadline) == 3) {
        int start = 0;
        for (int row = 0; row < rows; ++row) {
            if (std::scanf("%31s", grid[row]) != 1) return 1;
            if (const char* at = std::strchr(grid[row], '@')) start = row * 20 + int(at - grid[row]);
        }
        std::printf("%d\n", escape_time(rows, cols, deadline, start));
    }
}
