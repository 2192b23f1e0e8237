// Random inputs that shrink. Standalone; C++17.
//
//     int main(int argc, char** argv) {
//         kit::Gen gen(argc, argv);  // argv[1] is the seed
//         const int n = gen.length(1, 100);
//         kit::print(n);
//         kit::print(gen.array(n, -1000, 1000));
//     }
//
// A seed gives the same values with any compiler and in any release. Keep that true by drawing once a statement:
// C++ leaves open the order in which it evaluates a function's arguments.
//
// Every value comes from bounded draws, and a draw of 0 is the simplest choice. With KIT_CHOICES_OUT=FILE the draws
// are written there, one a line. With KIT_CHOICES_IN=FILE they are read from there instead, clamped to their bounds,
// and are 0 once the file runs out. The judge shrinks that list, so what it finds is always an input that the
// generator can print.
#ifndef KIT_GEN_HPP
#define KIT_GEN_HPP

// Under `#define int long long`, the standard headers keep the real int, and this one follows the macro.
#pragma push_macro("int")
#undef int
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>
#pragma pop_macro("int")

namespace kit {

// Two vertices, numbered from 1.
using Edge = std::pair<int, int>;

// Make one Gen in a program.
class Gen {
    // The type of a value: the one asked for, as in integer<long long>(1, 9), or else that of the upper bound. A bound
    // such as 1e9 gives long long.
    template <class Asked, class High>
    using Value = std::conditional_t<!std::is_void_v<Asked>, Asked,
                                     std::conditional_t<std::is_floating_point_v<High>, long long,
                                                        std::conditional_t<std::is_same_v<High, signed>, int, High>>>;

public:
    Gen(int argc, char** argv) : arguments_(argv + std::min<int>(argc, 2), argv + argc) {
        char* stop = nullptr;
        if (argc > 1) state_ = std::strtoull(argv[1], &stop, 10);
        require(argc > 1 && stop != argv[1] && *stop == '\0', "the first argument must be the seed, a whole number");
        replay_ = open_named_by("KIT_CHOICES_IN", "r");
        record_ = open_named_by("KIT_CHOICES_OUT", "w");
    }
    Gen(const Gen&) = delete;
    Gen& operator=(const Gen&) = delete;
    ~Gen() {
        if (replay_ != nullptr) std::fclose(replay_);
        if (record_ != nullptr) std::fclose(record_);
    }

    // An argument after the seed, counted from 0.
    std::string argument(size_t index, const std::string& fallback) const {
        return index < arguments_.size() ? arguments_[index] : fallback;
    }

    // Uniform in [low, high]. Shrinks toward the value nearest to 0.
    template <class Asked = void, class Low, class High, class Int = Value<Asked, High>>
    Int integer(Low least, High most) {
        const Int low = bound<Int>(least), high = bound<Int>(most);
        require(low <= high, "integer(low, high) needs low <= high");
        return nth_simplest(low, high, draw(unsigned_of(high) - unsigned_of(low)));
    }

    // A size in [low, high]: every order of magnitude is about as likely, so small inputs come often.
    int length(int low, int high) {
        require(0 <= low && low <= high, "length(low, high) needs 0 <= low <= high");
        const uint64_t span = high - low;
        uint64_t doublings = 0;
        while ((uint64_t{2} << doublings) <= span) ++doublings;
        const uint64_t reach = std::min(span, (uint64_t{2} << uniform(doublings)) - 1);
        return low + static_cast<int>(settle(uniform(reach), span));
    }

    // True `percent` times in 100. Shrinks toward false.
    bool chance(int percent) { return weighted({100 - percent, percent}) == 1; }

    // An index, each as likely as its weight. Shrinks toward the first that has any.
    size_t weighted(const std::vector<int>& weights) {
        std::vector<size_t> possible;
        uint64_t total = 0;
        for (size_t i = 0; i < weights.size(); ++i) {
            require(weights[i] >= 0, "a weight cannot be negative");
            if (weights[i] > 0) possible.push_back(i);
            total += weights[i];
        }
        require(total > 0, "weighted() needs a weight above 0");
        size_t chosen = 0;
        for (auto ticket = static_cast<int64_t>(uniform(total - 1)); (ticket -= weights[possible[chosen]]) >= 0;) {
            ++chosen;
        }
        return possible[settle(chosen, possible.size() - 1)];
    }

    // One of `items`. Shrinks toward the first.
    template <class Items>
    typename Items::value_type pick(const Items& items) {
        require(!items.empty(), "pick() needs an item");
        return *std::next(items.begin(), static_cast<std::ptrdiff_t>(draw(items.size() - 1)));
    }

    template <class Asked = void, class Low, class High, class Int = Value<Asked, High>>
    std::vector<Int> array(int count, Low low, High high) {
        std::vector<Int> values(count);
        for (Int& value : values) value = integer<Int>(low, high);
        return values;
    }

    // `count` different values of [low, high] in random order, in O(count log count) however wide the range.
    template <class Asked = void, class Low, class High, class Int = Value<Asked, High>>
    std::vector<Int> distinct(int count, Low least, High most) {
        const Int low = bound<Int>(least), high = bound<Int>(most);
        const uint64_t span = unsigned_of(high) - unsigned_of(low);
        require(count == 0 || (low <= high && unsigned_of(count - 1) <= span), "distinct() needs a wider range");
        std::map<uint64_t, uint64_t> moved;  // A Fisher-Yates shuffle that stores only the places it has touched.
        const auto at = [&](uint64_t place) -> uint64_t& { return moved.try_emplace(place, place).first->second; };
        std::vector<Int> values;
        for (uint64_t i = 0; i < unsigned_of(count); ++i) {
            const uint64_t other = i + draw(span - i);
            std::swap(at(i), at(other));
            values.push_back(nth_simplest(low, high, at(i)));
        }
        return values;
    }

    // Shrinks toward the order that `items` came in.
    template <class Items>
    void shuffle(Items& items) {
        for (size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[i - draw(i)]);
    }

    std::vector<int> permutation(int count, int first = 1) {
        std::vector<int> values(count);
        std::iota(values.begin(), values.end(), first);
        shuffle(values);
        return values;
    }

    // Repeat a character in `alphabet` to make it likelier. Shrinks toward the first.
    std::string string(int length, std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz") {
        std::string text(length, ' ');
        for (char& c : text) c = pick(alphabet);
        return text;
    }

    std::vector<std::string> grid(int rows, int columns, std::string_view alphabet) {
        std::vector<std::string> lines(rows);
        for (std::string& line : lines) line = string(columns, alphabet);
        return lines;
    }

    // The edges of a tree. Each vertex hangs from one of the `reach` before it, so 1 gives a path; then the vertices
    // are renamed. A vertex's draws lie together, so that cutting them cuts just that vertex.
    std::vector<Edge> tree(int vertices, int reach = INT32_MAX) {
        require(vertices >= 1 && reach >= 1, "tree() needs a vertex, and a reach of 1 or more");
        std::vector<int> name = {1};
        std::vector<Edge> edges;
        for (int child = 1; child < vertices; ++child) {
            edges.emplace_back(child - 1 - integer(0, std::min(child, reach) - 1), child);
            name.push_back(child + 1);
            std::swap(name[child], name[child - integer(0, child)]);
        }
        for (Edge& edge : edges) edge = {name[edge.first], name[edge.second]};
        return edges;
    }

    // An undirected graph with no loop and no repeated edge.
    std::vector<Edge> graph(int vertices, int edges) { return add_edges({}, vertices, edges); }

    // The same, in one piece.
    std::vector<Edge> connected_graph(int vertices, int edges) {
        require(edges >= vertices - 1, "connected_graph() needs at least vertices - 1 edges");
        return add_edges(tree(vertices), vertices, edges);
    }

    // Ends the generator with a message unless `holds`.
    static void require(bool holds, const char* rule) {
        if (holds) return;
        std::fprintf(stderr, "generator: %s\n", rule);
        std::exit(1);
    }

private:
    template <class Int, class Given>
    static Int bound(Given value) {
        if constexpr (std::is_floating_point_v<Given> && std::is_integral_v<Int>) {
            const long double exact = value;
            require(exact >= std::numeric_limits<Int>::min() && exact <= std::numeric_limits<Int>::max(),
                    "a bound is too large for its type");
        }
        return static_cast<Int>(value);
    }

    template <class Int>
    static uint64_t unsigned_of(Int value) {
        return static_cast<uint64_t>(value);
    }

    // The values of [low, high] from the simplest on: 0, 1, -1, 2, -2 and so on, as far as they are in range.
    template <class Int>
    static Int nth_simplest(Int low, Int high, uint64_t n) {
        if (low >= Int{}) return static_cast<Int>(unsigned_of(low) + n);
        if (high <= Int{}) return static_cast<Int>(unsigned_of(high) - n);
        const uint64_t paired = std::min(0 - unsigned_of(low), unsigned_of(high));
        if (n <= 2 * paired) return static_cast<Int>(n % 2 == 1 ? n / 2 + 1 : 0 - n / 2);
        return static_cast<Int>(unsigned_of(high) > paired ? n - paired : paired - n);
    }

    static std::FILE* open_named_by(const char* variable, const char* mode) {
        const char* path = std::getenv(variable);
        if (path == nullptr) return nullptr;
        std::FILE* file = std::fopen(path, mode);
        require(file != nullptr, "cannot open the file of choices");
        return file;
    }

    // SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between libraries.
    uint64_t next_bits() {
        uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    uint64_t uniform(uint64_t most) {
        uint64_t mask = most;
        for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
        uint64_t value = next_bits() & mask;
        while (value > most) value = next_bits() & mask;
        return value;
    }

    // Every choice passes through here: a replay overrules it, and a recording notes it.
    uint64_t settle(uint64_t proposed, uint64_t most) {
        unsigned long long choice = proposed;
        if (replay_ != nullptr && std::fscanf(replay_, "%llu", &choice) != 1) {
            choice = 0;
            require(++draws_past_replay_ < 100000, "out of choices");  // Ends loops that redraw until values differ.
        }
        choice = std::min<unsigned long long>(choice, most);
        if (record_ != nullptr) std::fprintf(record_, "%llu\n", choice);
        return choice;
    }

    uint64_t draw(uint64_t most) { return settle(uniform(most), most); }

    std::vector<Edge> add_edges(std::vector<Edge> edges, int vertices, int wanted) {
        require(0 <= wanted && wanted <= int64_t{vertices} * (vertices - 1) / 2, "a simple graph has no room for that");
        std::set<Edge> taken;
        for (const Edge& edge : edges) taken.insert(std::minmax(edge.first, edge.second));
        while (edges.size() < unsigned_of(wanted)) {
            int from = integer(1, vertices);
            int to = integer(1, vertices);
            // Step to the next free pair rather than draw again, so that every edge costs exactly two draws.
            while (from == to || !taken.insert(std::minmax(from, to)).second) {
                to = to % vertices + 1;
                if (to == 1) from = from % vertices + 1;
            }
            edges.emplace_back(from, to);
        }
        return edges;
    }

    std::vector<std::string> arguments_;
    uint64_t state_ = 0;
    std::FILE* replay_ = nullptr;
    std::FILE* record_ = nullptr;
    int draws_past_replay_ = 0;
};

namespace detail {

template <class T>
void append(std::string& line, const T& value) {
    if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, char>) {
        line += std::to_string(value);
    } else {
        line += value;
    }
    line += ' ';
}

template <class First, class Second>
void append(std::string& line, const std::pair<First, Second>& pair) {
    append(line, pair.first);
    append(line, pair.second);
}

template <class T>
void append(std::string& line, const std::vector<T>& values) {
    for (const T& value : values) append(line, value);
}

}  // namespace detail

// Prints one line of numbers, characters, strings, pairs and vectors, with a space between each two.
template <class... Values>
void print(const Values&... values) {
    std::string line;
    (detail::append(line, values), ...);
    if (!line.empty()) line.pop_back();
    std::puts(line.c_str());
}

// Prints each item on a line of its own: the rows of a grid, the edges of a graph.
template <class Items>
void print_lines(const Items& items) {
    for (const auto& item : items) print(item);
}

}  // namespace kit

#endif
