// Mistake: checks the right-hand neighbour against the row bound, so the last column wraps to the next row.
// Cost: O(cells * clicks). Caught by: last_column_does_not_wrap.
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
        const int neighbours[4] = {cell - m, cell + m, cell - 1, cell + 1};
        const bool inside[4] = {x > 0, x + 1 < n, y > 0, (cell + 1) / m < n};  // The mistake.
        for (int side = 0; side < 4; ++side) {
            const int next = neighbours[side];
            if (!inside[side] || board[next] != board[first] || marked[next]) continue;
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
