// The queue and the stack of c_queue.cpp as class templates.
// Cost: O(cells + clicks). Tested: by `make check` and in stress tests against the union-find.
#include <cstdio>
#include <cstring>

struct Star {
    int x, y;
};

template <class T, int CAPACITY>
class Queue {
public:
    bool empty() const { return front_ == rear_; }
    void push(const T& item) { items_[advance(rear_)] = item; }
    T pop() { return items_[advance(front_)]; }

private:
    static int advance(int& index) {
        const int old = index;
        index = index == CAPACITY ? 0 : index + 1;
        return old;
    }

    T items_[CAPACITY + 1];
    int front_, rear_;
};

template <class T, int CAPACITY>
class Stack {
public:
    int size() const { return size_; }
    void push(const T& item) { items_[size_++] = item; }
    T pop() { return items_[--size_]; }

private:
    T items_[CAPACITY];
    int size_;
};

Queue<Star, 1000000> waiting;  // Globals, so they start at zero.
Stack<Star, 1000000> selected;
const int DX[4] = {1, -1, 0, 0}, DY[4] = {0, 0, 1, -1};
int n, m;
char board[1000][1001];
int group_size[1000][1000];  // 0 until counted, and -1 while selected.

void select_group(int x, int y) {
    const Star first = {x, y};
    group_size[x][y] = -1;
    waiting.push(first);
    while (!waiting.empty()) {
        const Star star = waiting.pop();
        selected.push(star);
        for (int side = 0; side < 4; ++side) {
            const Star next = {star.x + DX[side], star.y + DY[side]};
            if (next.x < 0 || next.x >= n || next.y < 0 || next.y >= m) continue;
            if (board[next.x][next.y] != board[x][y] || group_size[next.x][next.y] != 0) continue;
            group_size[next.x][next.y] = -1;
            waiting.push(next);
        }
    }
    for (const int count = selected.size(); selected.size() > 0;) {
        const Star star = selected.pop();
        group_size[star.x][star.y] = count;
    }
}

int main() {
    for (int q = 0; std::scanf("%d %d %d", &n, &m, &q) == 3;) {
        for (int x = 0; x < n; ++x) {
            if (std::scanf("%1000s", board[x]) != 1) return 1;
            std::memset(group_size[x], 0, m * sizeof(int));
        }
        for (int x = 0, y = 0; q > 0 && std::scanf("%d %d", &x, &y) == 2; --q) {
            if (board[x][y] != '.' && group_size[x][y] == 0) select_group(x, y);
            std::printf("%d\n", group_size[x][y]);
        }
    }
}
