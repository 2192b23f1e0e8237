// The beginner's BFS. A state carries ten key flags, and the sum of the held keys' powers of two indexes `visited`.
// Cost: O(nm * 2^10 * 10). Tested: by `make check` and in stress tests against the brute force.
#include <cstdio>
#include <cstring>
#include <queue>

struct Position {
    int x, y, time;
    bool has_key[10];
};

const int POWERS[10] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
const int MOVES[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
int n, m, t;
char maze[20][21];
bool visited[20][20][1024];

int key_sum(const Position& position) {
    int sum = 0;
    for (int i = 0; i < 10; ++i) {
        if (position.has_key[i]) sum += POWERS[i];
    }
    return sum;
}

int bfs(Position start) {
    std::memset(visited, 0, sizeof visited);
    visited[start.x][start.y][0] = true;
    std::queue<Position> waiting;
    waiting.push(start);
    while (!waiting.empty()) {
        const Position now = waiting.front();
        waiting.pop();
        if (now.time >= t) return -1;
        if (maze[now.x][now.y] == '^') return now.time;
        for (int i = 0; i < 4; ++i) {
            Position next = now;
            next.x += MOVES[i][0];
            next.y += MOVES[i][1];
            next.time += 1;
            if (next.x < 0 || next.x >= n || next.y < 0 || next.y >= m) continue;
            const char c = maze[next.x][next.y];
            if (c == '*' || (c >= 'A' && c <= 'J' && !next.has_key[c - 'A'])) continue;
            if (c >= 'a' && c <= 'j') next.has_key[c - 'a'] = true;
            const int sum = key_sum(next);
            if (visited[next.x][next.y][sum]) continue;
            visited[next.x][next.y][sum] = true;
            waiting.push(next);
        }
    }
    return -1;
}

int main() {
    while (std::scanf("%d %d %d", &n, &m, &t) == 3) {
        Position start = {};
        for (int x = 0; x < n; ++x) {
            if (std::scanf("%20s", maze[x]) != 1) return 1;
            for (int y = 0; y < m; ++y) {
                if (maze[x][y] != '@') continue;
                start.x = x;
                start.y = y;
            }
        }
        std::printf("%d\n", bfs(start));
    }
}
