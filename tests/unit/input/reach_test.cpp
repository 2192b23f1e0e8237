// Rules have to work together: an input is to be as large and as varied as they allow, and not only valid.

#include <gtest/gtest.h>

#include "input/draw/draw.hpp"
#include "input/language/table.hpp"
#include "input/shapes/shapes.hpp"

namespace judge {
namespace {

Words all_tokens(const std::string& text) {
    Words tokens;
    for (const Words& line : tokens_by_line(text)) append(tokens, line);
    return tokens;
}

size_t count_different(const Words& words) { return std::set(words.begin(), words.end()).size(); }

DrawnInput largest_for(const std::string& text, uint64_t seed = 1) {
    const Description description = parse_description(text);
    return write_large_input(description, largest_style(description), seed);
}

// Every rule on a list, with every rule on its values, as an array and down a repeat.
TEST(Reach, RulesCompose) {
    const Words formats = {"n; a[n]; b[n]", "n; n*(a b)"};
    const Words on_values = {"b<=1e9",      "a<=b",     "a<b",      "a!=b",        "b%2=0",
                             "b%a=0; a<=9", "prime(b)", "a+b<=1e6", "abs(a-b)<=50"};
    const Words on_lists = {"sorted(b)", "descending(b)",          "distinct(b)",  "sorted distinct(b)",
                            "sorted(a)", "sorted(a); distinct(b)", "distinct(a,b)"};
    for (const std::string& format : formats) {
        for (const std::string& values : on_values) {
            for (const std::string& lists : on_lists) {
                const std::string text = fmt::format("{} | n<=500; {}; {}", format, values, lists);
                if (contains(text, "a[n]") && lists == "distinct(a,b)") continue;  // For arrays, that is each alone.
                const DrawnInput written = largest_for(text);
                const Words tokens = all_tokens(written.text);
                EXPECT_EQ(tokens[0], "500") << text;
                EXPECT_GT(count_different(tokens), 400U) << text;
                EXPECT_EQ(written.shortfall, "") << text;
            }
        }
    }
}

TEST(Reach, LargestInputHasItsSizeAndVariety) {
    const std::vector<std::tuple<std::string, size_t, size_t>> rows = {
        // With its tokens, and the least that differ.
        {"n; n*(s) | n<=1000; s=[a-z]{1..3}; distinct(s)", 1001, 1001},
        {"n; s[n] | n<=1000; s=[a-z]{1..3}; sorted distinct(s)", 1001, 1001},
        {"n; n*(s) | n<=200; s=[01]{8}; distinct(s)", 201, 201},
        {"n t; n*(l r) | n<=1000; 0<=l<r<=t; l>=r[#-1]", 2002, 1500},
        {"n; a[n] | n<=1000; a>a[#-1]", 1001, 1000},
        {"n m; a[n] | n<=1000; 1e8<=m; sum(a)=m", 1002, 900},
        {"n; n*(x y) | n<=400; x,y<=20; distinct(x,y)", 801, 20},
        {"n; n-1*(u v) | 2<=n<=1000; tree(n,u,v); sorted(u)", 1999, 1000},
        {"1..1000*(a b); 0 0 | 0<=a,b<=10", 2002, 11},
        {"n; a[n] | n<=999; n%2=0", 999, 990},
    };
    for (const auto& [text, count, different] : rows) {
        for (uint64_t seed = 0; seed < 3; ++seed) {
            const Words tokens = all_tokens(largest_for(text, seed).text);
            EXPECT_EQ(tokens.size(), count) << text;
            EXPECT_GE(count_different(tokens), different) << text;
        }
    }
}

// The search for a value is what took the time, so its steps are counted.
TEST(Reach, RemaindersOfTheItemBeforeTakeAFewStepsEach) {
    constexpr int64_t LENGTH = 50'000;
    for (const char* rule : {"a%a[#-1]=0", "a[#-1]%a=0", "(a-a[#-1])%1000=0"}) {
        const Description description = parse_description(fmt::format("n; a[n] | n<={}; {}", LENGTH, rule));
        const Style style = largest_style(description);
        Drawer drawer(description, style, 1, {});
        EXPECT_EQ(fault_in(printed(drawer.input(), description), description), std::nullopt) << rule;
        EXPECT_LT(drawer.work(), 15 * LENGTH) << rule;
    }
}

TEST(Reach, SaysWhatSizeItReached) {
    EXPECT_EQ(largest_for("n; n*(s) | n<=1000; s=[a-z]{1..2}; distinct(s)").shortfall,
              "n is only 702, not 1000");  // 26 + 26 * 26
    EXPECT_EQ(largest_for("n; n*(x y) | n<=1000; x,y<=9; distinct(x,y)").shortfall, "n is only 81, not 1000");
}

TEST(Reach, SeedsReachEveryValueThatFits) {
    const std::vector<std::pair<std::string, size_t>> rows = {
        {"p | p<=30; prime(p)", 10},   {"x | x<=9000; x%1000=0", 9},          {"k | 36%k=0", 9},
        {"a b c | a+b+c=6", 10},       {"a[4] | a[1]=5; abs(a-a[#-1])=1", 8}, {"s | s=[ab]{4}; count(s,a)=2", 6},
        {"s | s=[1-2][0-1]{0..2}", 14}};
    for (const auto& [text, count] : rows) {
        const Description description = parse_description(text);
        Words inputs;
        for (uint64_t seed = 0; seed < 1500; ++seed) inputs.push_back(input_for_seed(description, seed, {}).text);
        EXPECT_EQ(count_different(inputs), count) << text;
    }
}

TEST(Reach, UnusualInputsRepeatWords) {
    const Description description = parse_description("n; s[n] | 6<=n<=10; s=[a-z]{8}");
    int with_repeats = 0;
    for (uint64_t seed = 0; seed < 100; ++seed) {
        const Words tokens = all_tokens(unusual_input(description, seed, {}, 10).text);
        const bool has_many_letters = std::set(tokens[1].begin(), tokens[1].end()).size() > 4;
        with_repeats += has_many_letters && count_different(tokens) < tokens.size() ? 1 : 0;
    }
    EXPECT_GT(with_repeats, 10);
}

}  // namespace
}  // namespace judge
