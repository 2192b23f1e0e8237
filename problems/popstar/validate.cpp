// Accepts exactly the inputs that README.md describes.
#include "kit/validate.hpp"

int main() {
    kit::Validator in;
    int all_cells = 0, all_clicks = 0;
    while (true) {
        const int rows = in.integer("n", 1, 1000);
        in.space();
        const int columns = in.integer("m", 1, 1000);
        in.space();
        const int clicks = in.integer("q", 1, 200000);
        in.newline();
        all_cells += rows * columns;
        all_clicks += clicks;
        in.require(all_cells <= 4000000, "the file holds more than 4000000 cells");
        in.require(all_clicks <= 1000000, "the file holds more than 1000000 clicks");
        for (int row = 0; row < rows; ++row) {
            in.word("a row", columns, columns, "RBGYP.");
            in.newline();
        }
        for (int click = 0; click < clicks; ++click) {
            in.integer("x", 0, rows - 1);
            in.space();
            in.integer("y", 0, columns - 1);
            in.newline();
        }
        if (in.at_end()) return 0;
        in.blank_line();
    }
}
