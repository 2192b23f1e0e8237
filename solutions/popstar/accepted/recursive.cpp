// Recursive flood fill. Each star notes its group, and each group its size. It recurses up to 10^6 deep.
// Cost: O(cells + clicks). Tested: by `make check` and in stress tests against the union-find.
#include <cstdio>
#include <cstring>
#include <vector>

int n, m;
char board[1000][1001];
int group_of[1000][1000];  // 0 until counted.
std::vector<int> sizes(1, 0);

int fill(int x, int y, char colour, int group) {
    if (x < 0 || x >= n || y < 0 || y >= m || board[x][y] != colour || group_of[x][y] != 0) return 0;
    group_of[x][y] = group;
    return 1 + fill(x + 1, y, colour, group) + fill(x - 1, y, colour, group) + fill(x, y + 1, colour, group) +
           fill(x, y - 1, colour, group);
}

int main() {
    for (int q = 0; std::scanf("%d %d %d", &n, &m, &q) == 3;) {
        for (int x = 0; x < n; ++x) {
            if (std::scanf("%1000s", board[x]) != 1) return 1;
            std::memset(group_of[x], 0, m * sizeof(int));
        }
        for (int x = 0, y = 0; q > 0 && std::scanf("%d %d", &x, &y) == 2; --q) {
            if (board[x][y] != '.' && group_of[x][y] == 0) {
                sizes.push_back(fill(x, y, board[x][y], static_cast<int>(sizes.size())));
            }
            std::printf("%d\n", sizes[group_of[x][y]]);
        }
    }
}
