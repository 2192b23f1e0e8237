#include <gtest/gtest.h>

#include "input/infer.hpp"
#include "input/read.hpp"
#include "input/write.hpp"

namespace judge {
namespace {

const Words DESCRIPTIONS = {
    "t; t*(n; a[n]) | t<=1e4; a<=n; sum(n)<=2e5",
    "a b x | 0<=a<=b<=1e18; x<=1e18",
    "n x; a[n] | n<=2e5; sorted distinct(a)",
    "n; p[n] | n<=100; perm(p)",
    "s | s=[()]{2..2e5}; balanced(s)",
    "h w; h*(a[w]) | h,w<=1000; 0<=a",
    "h w; h*(s) | h,w<=500; s=[.#SE]{w}; once(s,SE)",
    "n; n*(x y) | 3<=n<=300; -1e4<=x,y<=1e4; distinct(x,y)",
    "n q; a[n]; q*(1 i x / 2 l r) | n,q<=2e5; i<=n; l<=r<=n",
    "n; n-1*(u v) | 2<=n<=2e5; tree(n,u,v)",
    "n; p[n-1] | 2<=n<=2e5; p<=#",
    "n m; m*(u v w) | 2<=n<=1e5; m<=2e5; simple connected(n,u,v)",
    "1..100*(n s; a[n]) | n<=100; s,a<=1e4",
    "1..9*(n; n*('add' x / 'pop')); 0 | n<=9; 0<x<1; real(x,3)",
    "n m k; a[n]; b[n] | n*m<=1e5; 0<=k<n; a<b<=m; k!=m",
};

TEST(Description, AcceptsAllThatItWrites) {
    for (const std::string& text : DESCRIPTIONS) {
        const Description description = parse_description(text);
        for (uint64_t seed = 0; seed < 95; ++seed) {
            ASSERT_EQ(fault_in(input_for_seed(description, seed, {}).text, description), std::nullopt) << text;
        }
    }
}

TEST(Description, NamesTheFirstFault) {
    const std::vector<std::tuple<size_t, std::string, std::string>> faults = {
        {8, "5 2\n1 2 3 4 5\n1 5 9\n2 1 7\n", "line 4: r = 7, but r <= n = 5"},
        {8, "1 1\n1\n3 1 1\n", R"(line 3: expected "1", found "3")"},
        {0, "2\n1\n1\n", "line 4: expected n, found the end of the input"},
        {0, "1\n1\n1 1\n", R"(line 3: expected the end of the line, found "1")"},
        {2, "2 1\n4 4\n", "line 2: a has a value twice"},
        {3, "2\n1 3\n", "line 2: p = 3, but perm(p)"},
        {4, ")(\n", "line 1: s is not balanced"},
        {6, "2 2\nS.\nES\n", "line 3: s holds S 2 times, but once(s,SE)"},
        {9, "4\n1 2\n2 3\n3 1\n", "line 4: the edges form no tree"},
        {10, "3\n1 3\n", "line 2: p = 3, but p <= # = 2"},
        {11, "3 3\n1 2 1\n2 3 1\n2 1 1\n", "line 4: an edge is there twice"},
    };
    for (const auto& [index, input, fault] : faults)
        ASSERT_EQ(fault_in(input, parse_description(DESCRIPTIONS[index])), fault);
}

TEST(Description, ErrorPointsAtItsPlace) {
    // The $ marks the place.
    for (const std::string marked : {"n; a[$m]", "n; a[n$", "n | n<=5; $n>9", "n | $sortd(n)", "n | n<=$1e30",
                                     "$n; a[n] | n<=1e18", "n; n*(x); y | $x<y", "n; a[n] | n<=5 $a<=n",
                                     "s | s=$[ab{3}", "$1e9*(a)", "n; a[n] | 9<=n; $a<=3; distinct(a)"}) {
        try {
            parse_description(replaced(marked, "$", ""));
            FAIL() << marked;
        } catch (const Error& error) {
            ASSERT_TRUE(contains(error.what(), fmt::format("column {}:", marked.find('$') + 1)))
                << marked << error.what();
        }
    }
}

// FUZZ_ROUNDS makes it a longer run.
TEST(Description, GarbledTextGivesAnErrorOrValidInputs) {
    const char* asked = std::getenv("FUZZ_ROUNDS");
    const Words pieces = {"n", "a", "(",  ")",   "*(", "[",  "]", ";", "|", "<", "<=", "!=", "-",
                          "0", "9", "e9", "e18", "#",  "..", ",", "/", "'", " ", "{",  "*n", "sum(n)<="};
    Random random(1);
    for (int64_t round = asked != nullptr ? std::atoll(asked) : 500; round > 0; --round) {
        std::string text = DESCRIPTIONS[random.below(DESCRIPTIONS.size())];
        for (size_t edits = 1 + random.below(2); edits > 0; --edits) {
            const size_t at = random.below(text.size()), count = random.below(3);
            text.replace(at, count, pieces[random.below(pieces.size())]);
        }
        try {
            const Description description = parse_description(text);
            if (std::ranges::any_of(description.variables, [](auto& v) { return v.is_size && v.range.low > 100; }))
                continue;
            ASSERT_EQ(fault_in(input_for_seed(description, random.below(50), {}).text, description), std::nullopt)
                << text;
        } catch (const Error& error) {
            ASSERT_TRUE(contains(error.what(), "column")) << text;
        }
    }
}

TEST(Inference, FindsTheFormatOfOneSample) {
    const std::vector<std::pair<std::string, std::string>> formats = {
        {"3\n7 1 7\n", "n; a[n]"},
        {"2\n1\n5\n3\n1 2 2\n", "t; t*(n; a[n])"},
        {"2 3\n.#.\n..#\n", "n m; n*(s)"},
        {"4\n1 2\n1 3\n3 4\n", "n; n-1*(u v)"},
        {"4 4\n1 2\n1 3\n3 4\n2 4\n", "n m; m*(u v)"},
        {"2\n9 8\n3\n5 5 1\n2\n7 7\n0\n", "1..5*(n; a[n]); 0"},
        {"3\nadd 5\npop\nadd 7\n", "n; n*('add' i / 'pop')"},
    };
    for (const auto& [sample, format] : formats) {
        const std::string text = infer_from_samples({sample}, {}).at(0).description.text;
        ASSERT_EQ(text.substr(0, text.find(" |")), format);
    }
}

}  // namespace
}  // namespace judge
