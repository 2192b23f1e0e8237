// Inference runs after a verdict is known, so no input may make it crash. FUZZ_ROUNDS makes this a longer run.
#include <gtest/gtest.h>

#include "input/draw/style.hpp"
#include "input/infer/infer.hpp"
#include "input/language/table.hpp"
#include "input/shrink/shrink.hpp"

namespace judge {
namespace {

// Small numbers, so that many of them seem to count something.
std::string chance_token(Random& random) {
    const Words odd = {"-1",
                       "ab",
                       ".#",
                       "0.5",
                       "007",
                       "'",
                       "\\",
                       "(",
                       "-",
                       "9223372036854775807",
                       "-9223372036854775808",
                       "2147483647",
                       "1e9",
                       "\xc3\xa9",
                       "-0.0",
                       "]"};
    return random.one_in(12) ? odd[random.below(odd.size())] : std::to_string(random.below(random.one_in(2) ? 4 : 10));
}

std::string chance_input(Random& random) {
    std::string text = random.one_in(3) ? "" : std::to_string(1 + random.below(3)) + '\n';
    for (size_t lines = 1 + random.below(9); lines > 0; --lines) {
        for (size_t tokens = random.below(6); tokens > 0; --tokens)
            text += chance_token(random) + (tokens > 1 ? " " : "");
        text += '\n';
    }
    return text;
}

// An ordinary input of several cases, now and then with one token changed.
std::string ordinary_input(const std::string& format, Random& random) {
    const std::string text =
        input_for_seed(parse_description(format), random.below(40), {.size = 5, .magnitude = 9}).text;
    const size_t at = random.below(text.size());
    return random.one_in(3) && is_digit(text[at]) ? text.substr(0, at) + chance_token(random) + text.substr(at + 1)
                                                  : text;
}

Words chance_samples(Random& random) {
    const Words formats = {"t; t*(n q; a[n]; q*(1 i x / 2 l r)) | t<=3; n,q<=5; i<=n; l<=r<=n",
                           "t; t*(n m; m*(u v)) | t<=3; n<=5; 0<=m<=3; u,v<=n",
                           "t; t*(n k; a[n]; b[k]) | t<=3; 0<=n,k<=4", "t; t*(h w; h*(s)) | t<=3; h,w<=3; s=[01]{w}",
                           "1..4*(n; n*(k a[k])); 0 | n<=3; 0<=k<=3"};
    const std::string format = random.one_in(2) ? formats[random.below(formats.size())] : "";
    Words samples(1 + random.below(2));
    for (std::string& sample : samples) sample = format.empty() ? chance_input(random) : ordinary_input(format, random);
    return samples;
}

Words words_in(const std::string& text) {
    const std::string spaced = replaced(text, "\n", " ");
    Words tokens;
    for (const std::string_view token : split(spaced, ' ')) {
        if (!token.empty()) tokens.emplace_back(token);
    }
    return tokens;
}

TEST(Inference, CasesHoldTheWholeInputAndDescriptionsCanBeUsed) {
    const char* asked = std::getenv("FUZZ_ROUNDS");
    const char* seed = std::getenv("FUZZ_SEED");
    const int64_t effort = asked != nullptr ? USUAL_EFFORT / 20 : USUAL_EFFORT / 200;  // Many short searches find more.
    Random random(seed != nullptr ? std::atoll(seed) : 1);
    for (int64_t round = asked != nullptr ? std::atoll(asked) : 100; round > 0; --round) {
        const Words samples = chance_samples(random);
        SCOPED_TRACE(joined(samples, "---\n"));
        for (const CaseSplit split_by : {CaseSplit::by_count, CaseSplit::by_blank_lines, CaseSplit::by_format}) {
            if (const Cases cases = split_into_cases(samples[0], split_by, {}, effort); !cases.texts.empty()) {
                ASSERT_EQ(words_in(cases.input_of(0, cases.texts.size())), words_in(samples[0]));
            }
        }
        if (const auto learnt = learn_from_generated(samples, random.one_in(2), {}, effort)) {
            int tries = 0;
            shrink_by_description(samples[0], *learnt,
                                  [&](const std::string&) { return ++tries < 9 && random.one_in(3); }, {});
        }
        for (const Variant& variant : infer_from_samples(samples, random.one_in(4), {}, effort)) {
            try {
                const DrawnInput written = input_for_seed(variant.description, random.below(20), {.size = 9});
                ASSERT_EQ(fault_in(written.text, variant.description), std::nullopt);
            } catch (const Error& error) {
                ASSERT_TRUE(contains(error.what(), "column"));
            }
        }
    }
}

TEST(Inference, ACounterOnALineThatIsNotThereCountsNothing) {
    EXPECT_EQ(split_into_cases("2\n5 2\n6 8 2 1 8\n1 3 9\n2 5\n4 2\n4 3 9 7\n1 1 2\n2 3\n", CaseSplit::by_count, {})
                  .texts.size(),
              2U);
}

}  // namespace
}  // namespace judge
