// Mistake: takes all eight neighbours as connected.
// Cost: O(cells * clicks). Caught by: diagonal_is_not_connected.
#include <cstdio>
#include <queue>
#include <vector>

int n, m;
char board[1000 * 1000 + 1];  // Row after row.

int count_selected(int first) {
    if (board[first] == '.') return 0;
    std::vector<bool> marked(static_cast<size_t>(n) * m);
    std::queue<int> queue;
    int count = 0;
    marked[first] = true;
    for (queue.push(first); !queue.empty(); queue.pop()) {
        const int cell = queue.front(), x = cell / m, y = cell % m;
        ++count;
        for (int around = 0; around < 9; ++around) {  // The mistake.
            const int next_x = x + around / 3 - 1, next_y = y + around % 3 - 1, next = next_x * m + next_y;
            if (next_x < 0 || next_x >= n || next_y < 0 || next_y >= m) continue;
            if (board[next] != board[first] || marked[next]) continue;
            marked[next] = true;
            queue.push(next);
        }
    }
    return count;
}

int main() {
    for (int q = 0; std::scanf("%d %d %d", &n, &m, &q) == 3;) {
        for (int cell = 0; cell < n * m; cell += m) {
            if (std::scanf("%1000s", board + cell) != 1) return 1;
        }
        for (int x = 0, y = 0; q > 0 && std::scanf("%d %d", &x, &y) == 2; --q) {
            std::printf("%d\n", count_selected(x * m + y));
        }
    }
}
