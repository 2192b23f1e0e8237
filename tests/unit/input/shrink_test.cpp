#include "input/shrink/shrink.hpp"

#include <gtest/gtest.h>

#include "input/language/table.hpp"

namespace judge {
namespace {

TEST(Shrink, CutsItemsTogetherWithTheirCount) {
    std::string smallest;
    const StillFails has_77 = [&](const std::string& input) {
        return contains(input, "77") && !(smallest = input).empty();
    };
    shrink_by_description("5\n3 9 77 4 8\n", parse_description("n; a[n]"), has_77, {});
    EXPECT_EQ(smallest, "1\n77\n");
}

TEST(Shrink, KeepsRulesThatFewValuesFit) {
    // Each input fails if it has at least so many bytes.
    const std::vector<std::tuple<std::string, std::string, size_t, std::string>> rows = {
        {"x y | x%1000=0; y%x=0", "7000 987000\n", 11, "1000 10000\n"},
        {"p | prime(p)", "999983\n", 4, "101\n"},
        {"n; s | s=[()]{n}; balanced(s)", "8\n((()()))\n", 5, "2\n()\n"},
        {"n; a[n] | a[1]=2; abs(a-a[#-1])=1", "5\n2 3 4 5 4\n", 8, "3\n2 1 2\n"},
        {"n; p[n] | perm(p)", "4\n4 2 3 1\n", 4, "1\n1\n"},
        {"t; t*(x; y) | x,y<=9", "2\n5\n6\n\n7\n8\n", 11, "2\n1\n1\n\n1\n1\n"},
    };
    for (const auto& [description, failing, bytes, wanted] : rows) {
        std::string smallest;
        const StillFails is_long = [&, bytes = bytes](const std::string& input) {
            return input.size() >= bytes && !(smallest = input).empty();
        };
        shrink_by_description(failing, parse_description(description), is_long, {});
        EXPECT_EQ(smallest, wanted);
    }
}

TEST(Shrink, LowersChoicesToTheLeastThatFail) {
    // The generator prints its two choices, and the bug needs the second to be 40 or more.
    const Replay replay = [](std::vector<uint64_t> choices) {
        choices.resize(2);
        for (uint64_t& choice : choices) choice = std::min<uint64_t>(choice, 999);
        return Drawn{.choices = choices, .text = fmt::format("{} {}", choices[0], choices[1])};
    };
    std::string smallest;
    shrink_choices(*replay({512, 700}), replay, [&](const std::string& input) {
        return std::stoi(input.substr(input.find(' '))) >= 40 && !(smallest = input).empty();
    });
    EXPECT_EQ(smallest, "0 40");
}

TEST(Shrink, StopsWithItsToken) {
    std::stop_source source;
    source.request_stop();
    EXPECT_THROW(shrink_by_description(
                     "2\n1 2\n", parse_description("n; a[n]"), [](auto&) { return true; }, source.get_token()),
                 Cancelled);
}

}  // namespace
}  // namespace judge
