// The reference. No queue and no search order to get wrong: relax every step until nothing improves.
// Keys are never lost, so the key sets can be finished in rising order.
// Cost: O(2^10 * (nm)^2) at worst. Tested: on the named cases, whose answers were worked out by reasoning.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

const int NEVER = 1000000;
typedef std::vector<std::vector<int> > Minutes;

int n, m;
std::vector<std::string> maze;
std::vector<Minutes> earliest;  // By key set; empty for one that is never held.

bool improve(int keys, int row, int column, int minute) {
    if (row < 0 || row >= n || column < 0 || column >= m) return false;
    const char tile = maze[row][column];
    if (tile == '*') return false;
    if ('A' <= tile && tile <= 'J' && (keys & (1 << (tile - 'A'))) == 0) return false;
    if ('a' <= tile && tile <= 'j') keys |= 1 << (tile - 'a');
    Minutes& table = earliest[keys];
    if (table.empty()) table.assign(n, std::vector<int>(m, NEVER));
    if (table[row][column] <= minute) return false;
    table[row][column] = minute;
    return true;
}

// Returns the earliest arrival at an exit with exactly these keys, if that beats `best`.
int settle(int keys, int best) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int row = 0; row < n; ++row) {
            for (int column = 0; column < m; ++column) {
                const int minute = earliest[keys][row][column];
                if (minute >= best) continue;
                if (maze[row][column] == '^') best = std::min(best, minute);
                changed |= improve(keys, row - 1, column, minute + 1);
                changed |= improve(keys, row + 1, column, minute + 1);
                changed |= improve(keys, row, column - 1, minute + 1);
                changed |= improve(keys, row, column + 1, minute + 1);
            }
        }
    }
    return best;
}

int main() {
    for (int t = 0; std::cin >> n >> m >> t;) {
        maze.assign(n, "");
        for (int row = 0; row < n; ++row) std::cin >> maze[row];
        earliest.assign(1024, Minutes());
        for (int cell = 0; cell < n * m; ++cell) {
            if (maze[cell / m][cell % m] == '@') improve(0, cell / m, cell % m, 0);
        }
        int best = NEVER;
        for (int keys = 0; keys < 1024; ++keys) {
            if (!earliest[keys].empty()) best = settle(keys, best);
        }
        std::cout << (best != NEVER && best < t ? best : -1) << '\n';
    }
}
