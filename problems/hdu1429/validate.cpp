// Accepts exactly the inputs that README.md describes.
#include <algorithm>
#include <string>

#include "kit/validate.hpp"

int main() {
    kit::Validator in;
    while (true) {
        const int rows = in.integer("n", 2, 20);
        in.space();
        const int columns = in.integer("m", 2, 20);
        in.space();
        in.integer("t", 1, 2147483647);
        in.newline();
        std::string tiles;
        const auto count = [&](char tile) { return std::count(tiles.begin(), tiles.end(), tile); };
        for (int row = 0; row < rows; ++row) {
            tiles += in.word("a row", columns, columns, ".*@^abcdefghijABCDEFGHIJ");
            in.require(count('@') <= 1, "the maze has a second start");
            in.require(count('^') <= 1, "the maze has a second exit");
            in.newline();
        }
        in.require(count('@') == 1, "the maze has no start");
        in.require(count('^') == 1, "the maze has no exit");
        if (in.at_end()) return 0;
        in.blank_line();
    }
}
