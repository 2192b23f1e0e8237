// Flood fill in C style: a queue of stars to look at, and a stack of the selected ones, which then learn the count.
// Cost: O(cells + clicks). Tested: by `make check` and in stress tests against the union-find.
#include <cstdio>
#include <cstring>

struct Star {
    int x, y;
};

struct Queue {
    Star items[1000000];
    int front, rear;
} waiting;

struct Stack {
    Star items[1000000];
    int top;
} selected;

void enqueue(Queue* queue, Star star) { queue->items[queue->rear++] = star; }
Star dequeue(Queue* queue) { return queue->items[queue->front++]; }
void push(Stack* stack, Star star) { stack->items[stack->top++] = star; }
Star pop(Stack* stack) { return stack->items[--stack->top]; }

const int DX[4] = {1, -1, 0, 0}, DY[4] = {0, 0, 1, -1};
int n, m;
char board[1000][1001];
int group_size[1000][1000];  // 0 until counted, and -1 while selected.

void select_group(int x, int y) {
    const Star first = {x, y};
    waiting.front = waiting.rear = 0;
    group_size[x][y] = -1;
    enqueue(&waiting, first);
    while (waiting.front < waiting.rear) {
        const Star star = dequeue(&waiting);
        push(&selected, star);
        for (int side = 0; side < 4; ++side) {
            const Star next = {star.x + DX[side], star.y + DY[side]};
            if (next.x < 0 || next.x >= n || next.y < 0 || next.y >= m) continue;
            if (board[next.x][next.y] != board[x][y] || group_size[next.x][next.y] != 0) continue;
            group_size[next.x][next.y] = -1;
            enqueue(&waiting, next);
        }
    }
    for (const int count = selected.top; selected.top > 0;) {
        const Star star = pop(&selected);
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
