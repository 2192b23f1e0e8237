// Each usual shape of input shrinks to one that is small, valid and still failing.
#include <random>
#include <regex>
#include <sstream>

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "stress/source.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

// A generator's tools.
struct Writer {
    std::mt19937 random;
    std::string text;

    int64_t draw(int64_t low, int64_t high) { return low + static_cast<int64_t>(random() % (high - low + 1)); }
    void put(int64_t value, char after = '\n') { text += std::to_string(value) + after; }

    int64_t count(int64_t low, int64_t high, char after = '\n') {
        const int64_t value = draw(low, high);
        put(value, after);
        return value;
    }

    void row(int64_t length, int64_t low, int64_t high, char between = ' ') {
        for (; length > 0; --length) put(draw(low, high), length > 1 ? between : '\n');
    }

    void letters(int64_t length) {
        for (; length > 0; --length) text += "abc"[draw(0, 2)];
        text += '\n';
    }
};

// A validator and a wrong solution in one: it notes every broken rule, and whether the bug shows.
struct Reader {
    std::istringstream in;
    bool is_valid = true, has_bug = false;

    void need(bool rule) { is_valid &= rule; }
    bool at_end() { return (in >> std::ws).eof(); }

    int64_t get(int64_t low, int64_t high) {
        int64_t value = low;
        need(in >> value && low <= value && value <= high);
        return is_valid ? value : low;
    }

    std::string word() {
        std::string text;
        need(static_cast<bool>(in >> text));
        return text;
    }

    void three_large(int64_t count) {
        int large = 0;
        for (; count > 0; --count) large += get(1, 1000) > 900 ? 1 : 0;
        has_bug |= large >= 3;
    }

    void tree_with_a_fork() {
        const int64_t n = get(1, 100);
        std::vector<int64_t> part(n + 1), degree(n + 1);
        std::iota(part.begin(), part.end(), 0);
        for (int64_t edge = 1; edge < n; ++edge) {
            const int64_t u = get(1, n), v = get(1, n), gone = part[u], kept = part[v];
            need(gone != kept);
            std::ranges::replace(part, gone, kept);
            has_bug |= std::max(++degree[u], ++degree[v]) >= 3;
        }
    }
};

struct Shape {
    std::string name;
    void (*generate)(Writer&);
    void (*read)(Reader&);
    size_t most_tokens;
    std::string pattern;  // What the result has to start with.
};

void array(Writer& w) { w.row(w.count(50, 100), 1, 1000); }
void three_large(Reader& r) { r.three_large(r.get(1, 100)); }

const std::vector<Shape> SHAPES = {
    {"array", array, three_large, 4, "3\n901 901 901\n$"},
    {"array_of_fixed_length", [](Writer& w) { w.row(w.count(80, 80), 1, 1000); }, three_large, 4, "3\n"},
    {"one_number_a_line", [](Writer& w) { w.row(w.count(50, 100), 1, 1000, '\n'); }, three_large, 4, "3\n"},
    {"sum_that_overflows", [](Writer& w) { w.row(w.count(50, 100), 1, 1'000'000'000); },
     [](Reader& r) {
         int64_t sum = 0;
         for (int64_t n = r.get(1, 100); n > 0; --n) sum += r.get(1, 1'000'000'000);
         r.has_bug = sum > 2'900'000'000;
     },
     4, "3\n"},
    {"list_without_a_count", [](Writer& w) { w.row(w.draw(50, 100), 1, 1000); },
     [](Reader& r) {
         int large = 0;
         for (int64_t value = 0; r.in >> value;) large += value > 900 ? 1 : 0;
         r.has_bug = large >= 3;
     },
     3, "901 901 901\n$"},
    {"two_arrays_and_a_bound",
     [](Writer& w) {
         const int64_t n = w.count(50, 100, ' ');
         w.count(1, n);
         w.row(n, -1000, 1000);
         w.row(n, -1000, 1000);
     },
     [](Reader& r) {
         std::vector<int64_t> first(r.get(1, 100));
         r.get(1, std::ssize(first));
         for (int64_t& value : first) value = r.get(-1000, 1000);
         for (const int64_t value : first) r.has_bug |= r.get(-1000, 1000) + value < -1200;
     },
     4, "1 1\n-\\d+\n-\\d+\n$"},
    {"sorted_array",
     [](Writer& w) {
         for (int64_t n = w.count(50, 100), value = 0; n > 0; --n) w.put(value += w.draw(1, 9), n > 1 ? ' ' : '\n');
     },
     [](Reader& r) {
         int64_t odd = 0;
         for (int64_t n = r.get(1, 100), value = 0; n > 0; --n) odd += (value = r.get(value + 1, 999)) % 2;
         r.has_bug = odd >= 3;
     },
     4, "3\n"},
    {"cases_until_a_zero",
     [](Writer& w) {
         for (int64_t cases = w.draw(2, 5); cases > 0; --cases) array(w);
         w.put(0);
     },
     [](Reader& r) {
         while (const int64_t n = r.get(0, 100)) r.three_large(n);
     },
     5, "3\n.*\n0\n$"},
    {"cases",
     [](Writer& w) {
         for (int64_t cases = w.count(3, 9); cases > 0; --cases) array(w);
     },
     [](Reader& r) {
         for (int64_t cases = r.get(1, 9); cases > 0; --cases) three_large(r);
     },
     5, "1\n3\n"},
    {"grid",
     [](Writer& w) {
         const int64_t height = w.count(8, 15, ' '), width = w.count(8, 15);
         for (int64_t row = 0; row < height; ++row) w.letters(width);
     },
     [](Reader& r) {
         const int64_t height = r.get(1, 15), width = r.get(1, 15);
         for (int64_t row = 0; row < height; ++row) {
             const std::string text = r.word();
             r.need(std::ssize(text) == width);
             r.has_bug |= contains(text, "cb");
         }
     },
     3, "1 2\ncb\n$"},
    {"square_of_numbers",
     [](Writer& w) {
         const int64_t n = w.count(8, 15);
         for (int64_t row = 0; row < n; ++row) w.row(n, 0, 99);
     },
     [](Reader& r) {
         const int64_t n = r.get(1, 15);
         for (int64_t i = 0; i < n * n; ++i) r.has_bug |= r.get(0, 99) > 90 && i / n != i % n;
     },
     5, "2\n"},
    {"string", [](Writer& w) { w.letters(w.draw(50, 100)); }, [](Reader& r) { r.has_bug = contains(r.word(), "cab"); },
     1, "cab\n$"},
    {"counted_string", [](Writer& w) { w.letters(w.count(50, 100)); },
     [](Reader& r) {
         const int64_t length = r.get(1, 100);
         const std::string text = r.word();
         r.need(std::ssize(text) == length);
         r.has_bug = contains(text, "cab");
     },
     2, "3\ncab\n$"},
    {"queries",
     [](Writer& w) {
         const int64_t n = w.count(50, 100, ' '), queries = w.count(50, 100);
         w.row(n, 1, 1000);
         for (int64_t i = 0; i < queries; ++i) w.count(w.count(1, n, ' '), n);
     },
     [](Reader& r) {
         const int64_t n = r.get(1, 100), queries = r.get(1, 100);
         std::vector<int64_t> values(n);
         for (int64_t& value : values) value = r.get(1, 1000);
         for (int64_t i = 0; i < queries; ++i) {
             const int64_t left = r.get(1, n), right = r.get(left, n);
             r.has_bug |= values[left - 1] > values[right - 1] + 500;
         }
     },
     6, "2 1\n\\d+ \\d+\n1 2\n$"},
    {"queries_of_two_kinds",
     [](Writer& w) {
         for (int64_t queries = w.count(50, 100); queries > 0; --queries)
             w.text += w.draw(0, 1) == 1 ? "1 " + std::to_string(w.draw(1, 500)) + '\n' : "2\n";
     },
     [](Reader& r) {
         for (int64_t queries = r.get(1, 100), last = 0; queries > 0; --queries) {
             const bool sets = r.get(1, 2) == 1;
             if (sets) last = r.get(1, 500);
             r.has_bug |= !sets && last > 400;
         }
     },
     4, "2\n1 401\n2\n$"},
    {"permutation",
     [](Writer& w) {
         std::vector<int64_t> order;
         for (int64_t n = w.count(50, 100); n > 0; --n) order.insert(order.begin() + w.draw(0, std::ssize(order)), n);
         w.text += fmt::format("{}\n", fmt::join(order, " "));
     },
     [](Reader& r) {
         std::vector<int64_t> order;
         for (const int64_t n = r.get(1, 100); std::ssize(order) < n;) {
             const int64_t value = r.get(1, n);
             r.need(!contains(order, value));
             r.has_bug |= order.size() > 1 && order.end()[-2] > order.back() && order.back() > value;
             order.push_back(value);
         }
     },
     4, "3\n3 2 1\n$"},
    {"tree",
     [](Writer& w) {
         for (int64_t n = w.count(50, 100), child = 2; child <= n; ++child) {
             w.count(1, child - 1, ' ');
             w.put(child);
         }
     },
     [](Reader& r) { r.tree_with_a_fork(); }, 7, "4\n"},
};

Reader read_all(const Shape& shape, const std::string& input) {
    Reader reader{.in = std::istringstream(input)};
    shape.read(reader);
    reader.need(reader.at_end());
    return reader;
}

class FromGenerator : public testing::TestWithParam<std::tuple<size_t, bool>> {};

TEST_P(FromGenerator, ShrinksToAValidFailure) {
    const Shape& shape = SHAPES[std::get<0>(GetParam())];
    const bool has_validator = std::get<1>(GetParam());
    // Without a validator, the solution also fails on any invalid input, so the shrinker must not make one.
    const StillFails fails = [&](const std::string& input) {
        const Reader reader = read_all(shape, input);
        return reader.is_valid ? reader.has_bug : !has_validator;
    };
    Words samples;
    for (unsigned seed = 1; seed <= 30; ++seed) {
        Writer writer{.random = std::mt19937(seed)};
        shape.generate(writer);
        samples.push_back(writer.text);
    }
    const auto first_failure = std::ranges::find_if(samples, fails);
    ASSERT_NE(first_failure, samples.end());

    Shrinker shrinker(*first_failure, [&](const std::string& input, Shrinker::Origin) { return fails(input); }, {});
    shrinker.shrink_by_samples(samples, has_validator, 1min);
    const std::string& smallest = shrinker.smallest();
    const Reader proof = read_all(shape, smallest);
    EXPECT_TRUE(proof.is_valid && proof.has_bug) << smallest;
    EXPECT_LE(split_words(smallest).size(), shape.most_tokens) << smallest;
    EXPECT_TRUE(std::regex_search(smallest, std::regex('^' + shape.pattern))) << smallest;
}

INSTANTIATE_TEST_SUITE_P(Shapes, FromGenerator,
                         testing::Combine(testing::Range<size_t>(0, SHAPES.size()), testing::Bool()),
                         [](const auto& test) {
                             return SHAPES[std::get<0>(test.param)].name +
                                    (std::get<1>(test.param) ? "_validated" : "");
                         });

}  // namespace
}  // namespace judge
