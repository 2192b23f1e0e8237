// The reference. No flood at all: join every two equal neighbours in a union-find, by size.
// Cost: O((cells + clicks) log cells). Tested: on the named cases, whose answers were worked out by reasoning.
#include <iostream>
#include <string>
#include <utility>
#include <vector>

std::vector<int> parent, members;

int root(int cell) {
    while (parent[cell] != cell) cell = parent[cell];
    return cell;
}

void join(int a, int b) {
    a = root(a);
    b = root(b);
    if (a == b) return;
    if (members[a] < members[b]) std::swap(a, b);
    parent[b] = a;
    members[a] += members[b];
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(NULL);
    for (int n = 0, m = 0, q = 0; std::cin >> n >> m >> q;) {
        std::vector<std::string> board(n);
        parent.clear();
        members.clear();
        for (int x = 0; x < n; ++x) {
            std::cin >> board[x];
            for (int y = 0; y < m; ++y) {
                parent.push_back(x * m + y);
                members.push_back(board[x][y] == '.' ? 0 : 1);
                if (board[x][y] == '.') continue;
                if (x > 0 && board[x - 1][y] == board[x][y]) join(x * m + y, (x - 1) * m + y);
                if (y > 0 && board[x][y - 1] == board[x][y]) join(x * m + y, x * m + y - 1);
            }
        }
        for (int x = 0, y = 0; q > 0 && std::cin >> x >> y; --q) std::cout << members[root(x * m + y)] << '\n';
    }
}
