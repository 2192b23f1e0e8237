// Usage: gen SEED [SHAPE] [small|largest] [CASES]. The shapes are listed in README.md; "mixed" draws from them all.
#include <string>
#include <vector>

#include "kit/gen.hpp"

namespace {

using Board = std::vector<std::string>;

template <class Colour>
Board paint(int rows, int columns, Colour colour) {
    Board board(rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) board[row] += colour(row, column);
    }
    return board;
}

Board make_board(kit::Gen& gen, const std::string& shape, bool largest) {
    if (shape == "game") return gen.grid(10, 10, "RBGYP");
    const int rows = largest ? 1000 : gen.length(1, 10);
    const int columns = largest ? 1000 : gen.length(1, 10);
    if (shape == "two_colours") return gen.grid(rows, columns, "RB");
    if (shape == "random") return gen.grid(rows, columns, "RBGYP");
    if (shape == "holes") return gen.grid(rows, columns, "RRRB..");
    if (shape == "one_colour") return gen.grid(rows, columns, "R");
    if (shape == "checkerboard")
        return paint(rows, columns, [](int row, int column) { return "RB"[(row + column) % 2]; });
    kit::Gen::require(shape == "snake",
                      "the shapes are mixed, two_colours, random, holes, one_colour, checkerboard, snake and game");
    return paint(rows, columns, [&](int row, int column) {
        const int turn = row % 4 == 1 ? columns - 1 : 0;
        return row % 2 == 0 || column == turn ? 'G' : 'Y';
    });
}

}  // namespace

int main(int argc, char** argv) {
    kit::Gen gen(argc, argv);
    const std::vector<std::string> shapes = {"two_colours",  "random", "holes", "one_colour",
                                             "checkerboard", "snake",  "game"};
    const std::string shape = gen.argument(0, "mixed");
    const std::string size = gen.argument(1, "small");
    kit::Gen::require(size == "small" || size == "largest", "the sizes are small and largest");
    const int asked = std::atoi(gen.argument(2, "0").c_str());
    const int cases = asked > 0 ? asked : gen.length(1, 3);
    for (int index = 0; index < cases; ++index) {
        const Board board = make_board(gen, shape == "mixed" ? gen.pick(shapes) : shape, size == "largest");
        const int rows = static_cast<int>(board.size()), columns = static_cast<int>(board[0].size());
        const int clicks = size == "largest" ? 200000 : gen.length(1, 12);
        if (index > 0) kit::print();
        kit::print(rows, columns, clicks);
        kit::print_lines(board);
        for (int click = 0; click < clicks; ++click) {
            const int row = gen.integer(0, rows - 1);
            kit::print(row, gen.integer(0, columns - 1));
        }
    }
}
