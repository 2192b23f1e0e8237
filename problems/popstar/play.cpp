// PopStar for the console. Usage: play [--seed N]
//
// Type a row and a column to select a group, and choose the same group again to pop it. u undoes a pop; q quits.
// Tested: by playing whole games against a model of the rules.
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace {

constexpr int SIDE = 10;
constexpr char EMPTY = '.';
constexpr std::string_view COLOURS = "RBGYP";
constexpr std::string_view ANSI_DIGITS = "14235";  // Red, blue, green, yellow, magenta.

using Cell = std::pair<int, int>;  // Row from the top, then column.
using Group = std::set<Cell>;
using Board = std::vector<std::string>;  // The columns from the left, each a pile from the bottom.

char star_at(const Board& board, Cell cell) {
    const auto column = static_cast<size_t>(cell.second), height = static_cast<size_t>(SIDE - 1 - cell.first);
    return column < board.size() && height < board[column].size() ? board[column][height] : EMPTY;
}

Board deal(uint32_t seed) {
    std::mt19937 random(seed);
    Board board(SIDE, std::string(SIDE, EMPTY));
    for (std::string& pile : board) {
        for (char& star : pile) star = COLOURS[random() % COLOURS.size()];
    }
    return board;
}

Group group_at(const Board& board, Cell first) {
    Group group;
    const char colour = star_at(board, first);
    for (std::vector<Cell> pending = {first}; colour != EMPTY && !pending.empty();) {
        const auto [row, column] = pending.back();
        pending.pop_back();
        if (star_at(board, {row, column}) != colour || !group.insert({row, column}).second) continue;
        pending.insert(pending.end(), {{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}});
    }
    return group;
}

// A group is ordered from the top down, so no erasure moves a star that is still to go.
void pop(Board& board, const Group& group) {
    for (const auto& [row, column] : group) board[column].erase(SIDE - 1 - row, 1);
    std::erase(board, "");
}

bool has_move(const Board& board) {
    for (int cell = 0; cell < SIDE * SIDE; ++cell) {
        if (group_at(board, {cell / SIDE, cell % SIDE}).size() >= 2) return true;
    }
    return false;
}

void show(const Board& board, const Group& selection) {
    const char* no_colour = std::getenv("NO_COLOR");
    // The plain Windows console sets neither of these, and would print the codes as they are.
    const bool knows_codes = std::getenv("TERM") != nullptr || std::getenv("WT_SESSION") != nullptr;
    const bool coloured = knows_codes && isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
    std::cout << "\n  ";
    for (int column = 0; column < SIDE; ++column) std::cout << ' ' << column << ' ';
    for (int row = 0; row < SIDE; ++row) {
        std::cout << '\n' << row << ' ';
        for (int column = 0; column < SIDE; ++column) {
            const char star = star_at(board, {row, column});
            const bool selected = selection.contains({row, column});
            const bool painted = coloured && star != EMPTY;
            if (painted) std::cout << (selected ? "\033[7;3" : "\033[1;3") << ANSI_DIGITS[COLOURS.find(star)] << 'm';
            std::cout << (selected ? '[' : ' ') << star << (selected ? ']' : ' ') << (painted ? "\033[0m" : "");
        }
    }
    std::cout << "\n\n";
}

struct Entry {
    enum Kind { click, undo, quit } kind;
    Cell cell;
};

Entry ask() {
    for (std::string line; std::cout << "row column> " << std::flush && std::getline(std::cin, line);) {
        for (char& c : line) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
        std::string word, extra;
        std::istringstream command(line), numbers(line);
        if (command >> word && !(command >> extra)) {
            if (word == "q" || word == "quit") return {Entry::quit, {}};
            if (word == "u" || word == "undo") return {Entry::undo, {}};
        }
        int row = 0, column = 0;
        if (numbers >> row >> column && !(numbers >> extra) && std::min(row, column) >= 0 &&
            std::max(row, column) < SIDE) {
            return {Entry::click, {row, column}};
        }
        std::cout << "Type a row and a column, each from 0 to 9, such as: 9 0. Or u to undo, or q to quit.\n";
    }
    return {Entry::quit, {}};
}

struct Position {
    Board board;
    size_t score = 0;
};

void undo(std::vector<Position>& history) {
    if (history.size() == 1) {
        std::cout << "Nothing to undo.\n";
        return;
    }
    history.pop_back();
    std::cout << "Undone. Score: " << history.back().score << '\n';
}

Position after_popping(Position position, const Group& group) {
    const size_t points = 5 * group.size() * group.size();
    position.score += points;
    pop(position.board, group);
    std::cout << "Popped " << group.size() << " for " << points << " points. Score: " << position.score << '\n';
    return position;
}

void play(const Board& first) {
    std::vector<Position> history = {{first}};
    Group selection;
    for (show(first, selection); has_move(history.back().board); show(history.back().board, selection)) {
        const auto [kind, cell] = ask();
        if (kind == Entry::quit) {
            std::cout << "\nScore: " << history.back().score << '\n';
            return;
        }
        const Group before = std::exchange(selection, {});
        if (kind == Entry::undo) {
            undo(history);
        } else if (before.size() >= 2 && before.contains(cell)) {
            history.push_back(after_popping(history.back(), before));
        } else {
            selection = group_at(history.back().board, cell);
            std::cout << "Selected " << selection.size() << (selection.size() >= 2 ? ". Again to pop.\n" : ".\n");
        }
    }
    int left = 0;
    for (const std::string& pile : history.back().board) left += static_cast<int>(pile.size());
    const int bonus = std::max(0, 2000 - 20 * left * left);
    std::cout << "No move left. Stars left: " << left << ". Bonus: " << bonus
              << ". Final score: " << history.back().score + bonus << '\n';
}

bool parse_seed(std::string_view text, uint32_t& seed) {
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    return error == std::errc() && stop == text.data() + text.size();
}

}  // namespace

int main(int argc, char** argv) {
    uint32_t seed = std::random_device()();
    if (argc != 1 && !(argc == 3 && std::string_view(argv[1]) == "--seed" && parse_seed(argv[2], seed))) {
        std::cerr << "usage: play [--seed N], with N from 0 to 4294967295\n";
        return 2;
    }
    std::cout << "PopStar, board " << seed << ". Type u to undo a pop, or q to quit.\n";
    play(deal(seed));
}
