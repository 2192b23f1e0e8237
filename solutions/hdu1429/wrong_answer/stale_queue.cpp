// Mistake: the queue is global and keeps the states of the previous case.
// Otherwise the bit-mask BFS, O(nm * 2^10). Caught by: small_map_after_large.
#include <cstdio>
#include <cstring>
#include <queue>

struct State {
    int row, column, keys, minute;
};

const int ROW_STEP[4] = {1, -1, 0, 0}, COLUMN_STEP[4] = {0, 0, 1, -1};
int n, m, t;
char maze[20][21];
bool seen[20][20][1024];
std::queue<State> queue;  // The mistake.

int escape_time(State start) {
    std::memset(seen, 0, sizeof seen);
    for (queue.push(start); !queue.empty(); queue.pop()) {
        const State now = queue.front();
        if (maze[now.row][now.column] == '^') return now.minute;
        for (int side = 0; side < 4; ++side) {
            State next = {now.row + ROW_STEP[side], now.column + COLUMN_STEP[side], now.keys, now.minute + 1};
            if (next.row < 0 || next.row >= n || next.column < 0 || next.column >= m) continue;
            const char tile = maze[next.row][next.column];
            if (tile == '*') continue;
            if (tile >= 'A' && tile <= 'J' && !(next.keys >> (tile - 'A') & 1)) continue;
            if (tile >= 'a' && tile <= 'j') next.keys |= 1 << (tile - 'a');
            if (seen[next.row][next.column][next.keys]) continue;
            seen[next.row][next.column][next.keys] = true;
            queue.push(next);
        }
    }
    return -1;
}

int main() {
    while (std::scanf("%d %d %d", &n, &m, &t) == 3) {
        State start = {0, 0, 0, 0};
        for (int row = 0; row < n; ++row) {
            if (std::scanf("%20s", maze[row]) != 1) break;
            if (const char* at = std::strchr(maze[row], '@')) {
                start.row = row;
                start.column = static_cast<int>(at - maze[row]);
            }
        }
        const int minutes = escape_time(start);
        std::printf("%d\n", minutes < t ? minutes : -1);
    }
}
