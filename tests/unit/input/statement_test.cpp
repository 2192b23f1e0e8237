// Each step of reading a page, and then the whole. docs/statements.md says what is expected.
#include <gtest/gtest.h>

#include "input/language/table.hpp"
#include "input/statement/reading.hpp"

namespace judge::statement {
namespace {

const std::string COUNT = "The first line has an integer n (1 <= n <= 9). ";
const std::string LIST = COUNT + "The second line has n integers a_1, ..., a_n (1 <= a_i <= 50). ";

std::string cleaned(const std::string& pasted) { return std::string(trimmed(plain_text(pasted))); }

Tokens first_sentence(const std::string& text) { return sentences_of(text).at(0).tokens; }

std::string keys_of(const Tokens& tokens) {
    Words keys;
    for (const Token& token : tokens) keys.push_back(token.key);
    return joined(keys, " ");
}

// Such as "n, rows[n], a[m]".
std::string outlined(const std::string& section) {
    Words all;
    for (const Mention& mention : outline_of(sentences_of(section), {}).mentions) {
        const Words names = {mention.name, "rows", "cases", joined(mention.forms, " / ")};
        if (mention.is_certain || !mention.forms.empty())
            all.push_back(names[mention.kind] + (mention.count.empty() ? "" : '[' + mention.count + ']'));
    }
    return joined(all, ", ");
}

Layout laid_out(const std::string& section, const std::string& sample) {
    return arrange(outline_of(sentences_of(section), {}), {{sample}}, Fit::nearest, {}).value();
}

std::string format_for(const std::string& section, const std::string& sample) {
    return syntax::printed(syntax::Tree{.parts = laid_out(section, sample).format});
}

Statement read_section(const std::string& section, const std::string& sample) {
    return read_statement("Input\n" + section + "\nOutput\nA number.\nSample Input\n" + sample + "\nSample Output\n1\n",
                          {}, {});
}

bool takes(const std::string& description, const std::string& input) {
    return !fault_in(input, parse_description(description));
}

TEST(Cleaning, TexBecomesAsciiSigns) { EXPECT_EQ(cleaned(R"($1 \le n \leq 2 \cdot 10^5$)"), "1 <= n <= 2 * 10^5"); }

TEST(Cleaning, MathematicalAndFullWidthLettersBecomeAscii) { EXPECT_EQ(cleaned("𝑛（𝐾）"), "n(K)"); }

TEST(Cleaning, ARepeatedFormulaIsKeptOnceWithItsScripts) {
    EXPECT_EQ(cleaned("so (1≤n≤1051≤n≤10^5) holds"), "so (1<=n<=10^5) holds");
}

TEST(Cleaning, ElevenIsNotARepeatedOne) { EXPECT_EQ(cleaned("1 <= n <= 11"), "1 <= n <= 11"); }

TEST(Cleaning, ALineThatMathJaxBrokeIsJoined) {
    EXPECT_EQ(cleaned("an integer t\n (1≤t≤9\n) follows"), "an integer t (1<=t<=9) follows");
}

TEST(Sections, HeadingsSplitTheProseAndTheSamples) {
    const Page page = page_of("Story\nInput\nIn\nOutput\nOut\nExample\nInput\n1 2\nOutput\n3\nNote\nWhy\n");
    EXPECT_EQ(cleaned(page.story) + '|' + cleaned(page.input) + '|' + cleaned(page.output) + '|' + cleaned(page.notes),
              "Story|In|Out|Why");
    EXPECT_EQ(page.samples.size(), 2U);
}

Sample first_sample(const std::string& text) {
    return samples_of(page_of(text), [](const std::string&) { return false; }).at(0);
}

TEST(Sections, AHeadingInsideAFenceIsPartOfTheSample) {
    EXPECT_EQ(first_sample("Sample Input\n```\ninput\n```\nSample Output\n```\n1\n```\n").input, "input\n");
}

TEST(Sections, AnAnswerEndsBeforeItsExplanation) {
    EXPECT_EQ(first_sample("Sample Input 1\n3\nSample Output 1\n6\nThis is the only way.\n").answer, "6\n");
}

TEST(Sections, AnExplanationOfAnEmptyAnswerIsNoAnswer) {
    EXPECT_FALSE(
        first_sample("Sample Input 1\n3\nSample Output 1\n\nNothing is left, so we just print an empty line.\n")
            .is_sure);
}

TEST(Tokenising, GroupsOfDigitsAndPowersAreOneNumber) {
    EXPECT_EQ(keys_of(first_sentence("200,000 or 2*10^5")), "200000 or 2e5");
}

TEST(Tokenising, AListWithDotsIsOneName) {
    const Tokens tokens = first_sentence("a_2 < ... < a_n");
    ASSERT_EQ(tokens.size(), 1U);
    EXPECT_EQ(tokens[0].first + tokens[0].separator + tokens[0].last, "2<n");
}

TEST(Tokenising, TheArticleIsNoName) {
    EXPECT_EQ(first_sentence("There is a number")[2].kind, Token::word);
    EXPECT_EQ(first_sentence("Two numbers a and b")[2].kind, Token::name);
}

TEST(Tokenising, AFormulaGetsItsMissingSignsAndEndsBeforeProse) {
    const Tokens tokens = first_sentence("n(n-1)/2 lines follow");
    EXPECT_EQ(formula_text(Phrase(tokens).first(formula_length(tokens))), "n*(n-1)/2");
}

TEST(Tokenising, OnlyAPageWithoutPowersHasLostThem) {
    Sentences without = sentences_of("n <= 105"), with = without;
    EXPECT_EQ(restore_lost_powers(without, false), Words{"105 as 10^5"});
    EXPECT_EQ(restore_lost_powers(with, true), Words{});
}

TEST(Phrases, AMatchHasItsMeaningAndItsSlots) {
    const Tokens tokens = first_sentence("Here the TIME LIMIT: 2 seconds");
    const Match match = matches_in("limits", tokens).at(0);
    EXPECT_EQ(match.meaning, "time_limit={d}s");
    EXPECT_EQ(keys_of(match.slot("d")), "2");
}

TEST(Phrases, TheLongestPhraseWins) {
    EXPECT_EQ(match_at("headings", tokens_of("Sample Input 1 Sample Output 1"), 0).value().meaning, "sample both");
}

TEST(Outlining, NamesComeInOrderWithTheirCounts) { EXPECT_EQ(outlined(LIST), "n, a[n]"); }

TEST(Outlining, RepeatedLinesAreRows) {
    EXPECT_EQ(outlined(COUNT + "Each of the next n lines contains two integers u and v."), "n, rows[n], u, v");
}

TEST(Outlining, CasesFollowTheirNumber) {
    EXPECT_EQ(outlined("The first line contains an integer t, the number of test cases. Each line has an integer k."),
              "t, cases[t], k");
}

TEST(Outlining, ABlockOfFormatsNeedsNoProse) { EXPECT_EQ(outlined("N\nX_1 Y_1\n:\nX_N Y_N"), "N, rows[N], X, Y"); }

TEST(Outlining, QuotedFormsAreKindsOfQuery) {
    EXPECT_TRUE(outlined(R"(A query is "1 k x" or "2 k".)").ends_with("1 k x / 2 k"));
}

TEST(LayingOut, TheSampleSettlesWhereLinesEnd) {
    EXPECT_EQ(format_for(LIST, "2\n4 3\n"), "n; a[n]");
    EXPECT_EQ(format_for(LIST, "2 4 3\n"), "n a[n]");
    EXPECT_EQ(format_for(LIST, "2\n4\n3\n"), "n; n*(a)");
}

TEST(LayingOut, CasesStopAtAClosingLine) {
    EXPECT_EQ(format_for("Each line has two integers a and b. The input ends with 0 0.", "1 2\n3 4\n0 0\n"),
              "1..100*(a b); 0 0");
}

TEST(LayingOut, ANameThatTheSampleLacksIsAGuess) {
    const Layout layout = laid_out("The only line has two integers a and b.", "5\n");
    EXPECT_EQ(layout.fields.size(), 1U);
    EXPECT_TRUE(contains(layout.guesses.at(0), "the samples have no value for it"));
}

TEST(Inequalities, ACommaJoinsNamesOrStartsTheNextChain) {
    const std::string pair = "The only line has two integers a and b ";
    EXPECT_EQ(read_section(pair + "(1 <= a, b <= 9).", "1 2").description, "a b | 1<=a,b<=9");
    EXPECT_EQ(read_section(pair + "(1 <= a <= 5, 2 <= b <= 9).", "1 2").description, "a b | 1<=a<=5; 2<=b<=9");
}

TEST(Inequalities, AChainOfItemsIsAnOrder) {
    const std::string description =
        read_section(LIST + "It is guaranteed that a_1 < a_2 < ... < a_n.", "2\n3 4").description;
    EXPECT_TRUE(takes(description, "2\n1 50\n"));
    EXPECT_FALSE(takes(description, "2\n4 4\n"));
}

TEST(Inequalities, ABoundPast64BitsMakesAStringOfDigits) {
    EXPECT_EQ(read_section("The only line has an integer k (1 <= k < 10^{30}).", "12").description,
              "k | k=[1-9][0-9]{0..29}");
}

TEST(Inequalities, AConditionalBoundIsLeftUnread) {
    const Statement statement = read_section(LIST + "If n > 5, then a_i <= 7.", "2\n4 3");
    EXPECT_TRUE(takes(statement.description, "1\n50\n"));
    EXPECT_EQ(statement.doubts.unread, Words{"If n > 5, then a_i <= 7."});
}

TEST(Proposing, ARuleStaysAsWrittenOnlyIfItIsSoundAndTheSamplesKeepIt) {
    Proposal proposal(laid_out(LIST, "2\n4 3\n"), {"2\n4 3\n"});
    for (const char* rule : {"1<=n<=9", "1<=a<=50", "1<=a<=50", "|a-n|<=(n+1)"})
        EXPECT_TRUE(proposal.propose(rule)) << rule;
    for (const char* rule : {"sorted(a)", "a<=3", "m<=5", "n<="}) EXPECT_FALSE(proposal.propose(rule)) << rule;
    EXPECT_EQ(proposal.finish(), "n; a[n] | 1<=n<=9; 1<=a<=50; |a-n|<=(n+1)");
    EXPECT_EQ(proposal.guesses, Words{});
}

TEST(Proposing, ALengthBecomesPartOfItsString) {
    Proposal proposal(laid_out(COUNT + "The next line has a string s.", "2\nab\n"), {"2\nab\n"});
    EXPECT_FALSE(proposal.make_string(proposal.values.at(1), letters_between('0', '1')));
    EXPECT_TRUE(proposal.make_string(proposal.values.at(1), letters_between('a', 'z')));
    EXPECT_TRUE(proposal.propose("1<=n<=9") && proposal.propose("len(s)=n"));
    EXPECT_EQ(proposal.finish(), "n; s | 1<=n<=9; s=[a-z]{n}");
}

TEST(Proposing, AMissingBoundIsGuessedWideEnoughForTheSamples) {
    Proposal proposal(laid_out("One line has an integer k.", "-54321\n"), {"-54321\n"});
    EXPECT_EQ(proposal.finish(), "k | -1e5<=k<=1e5");
    EXPECT_EQ(proposal.guesses, Words{"-1e5<=k<=1e5" + std::string(NO_BOUND)});
}

TEST(Doubting, AnInputWithinThePlainNumberDoesNotDependOnALostPower) {
    const Doubts doubts{.guesses = {std::string(LOST_POWERS) + "104 as 10^4"}};
    const Description description = parse_description("n | 1<=n<=1e4");
    const Description safe = open_doubts(doubts, description, {"7\n"}).at(0).safe.value();
    EXPECT_TRUE(takes(safe.text, "104\n"));
    EXPECT_FALSE(takes(safe.text, "105\n"));
    EXPECT_TRUE(open_doubts(doubts, description, {"105\n"}).empty());  // That sample settles it.
}

TEST(Doubting, AValueWithinTheSamplesDoesNotDependOnAMissingBound) {
    const Doubts doubts{.guesses = {"1<=k<=1000" + std::string(NO_BOUND)}};
    const Description safe =
        open_doubts(doubts, parse_description("k | 1<=k<=1000"), {"3\n", "8\n"}).at(0).safe.value();
    EXPECT_TRUE(takes(safe.text, "5\n"));
    EXPECT_FALSE(takes(safe.text, "2\n") || takes(safe.text, "9\n"));
}

TEST(Doubting, EveryInputDependsOnAnUnreadPromiseWhichComesFirst) {
    const Doubts doubts{.unread = {"Their product is small.", "It is guaranteed that an answer exists."}};
    const PageDoubt first = open_doubts(doubts, parse_description("n"), {}).at(0);
    EXPECT_TRUE(contains(first.question, "an answer exists"));
    EXPECT_FALSE(first.safe);
}

TEST(WholePage, GivesLimitsSamplesAndADescription) {
    const Statement statement =
        read_statement("Time limit: 2 s\nMemory limit: 64 MB\nInput\n" + LIST +
                           "All a_i are distinct.\nOutput\nThe sum.\nSample Input\n2\n4 3\nSample Output\n7\n",
                       {}, {});
    EXPECT_EQ(statement.description, "n; a[n] | 1<=n<=9; 1<=a<=50; distinct(a)");
    EXPECT_EQ(statement.settings, (Replacements{{"time_limit", "2s"}, {"memory_limit", "64MB"}}));
    EXPECT_EQ(statement.samples.at(0).answer, "7\n");
    EXPECT_TRUE(statement.doubts.empty() && statement.warnings.empty());
}

TEST(WholePage, ARuleThatASampleBreaksIsUnread) {
    const Statement statement = read_section(LIST + "All a_i are distinct.", "2\n4 4");
    EXPECT_TRUE(takes(statement.description, "2\n1 1\n"));
    EXPECT_EQ(statement.doubts.unread, Words{"All a_i are distinct."});
}

TEST(WholePage, SamplesInTwoColumnsAreSplitWhereTheFormatEnds) {
    const Sample sample =
        read_statement("Input\n" + LIST + "\nOutput\nThe sum.\nSample Input 1\tSample Output 1\n2\n4 3\n7\n", {}, {})
            .samples.at(0);
    EXPECT_EQ(sample.input + '|' + sample.answer, "2\n4 3\n|7\n");
}

TEST(WholePage, WithoutAnInputSectionThereIsAWarningAndNoDescription) {
    const Statement statement = read_statement("Add them.\nSample Input\n1 2\nSample Output\n3\n", {}, {});
    EXPECT_EQ(statement.description, "");
    EXPECT_TRUE(contains(statement.warnings.at(0), "no input section"));
    EXPECT_EQ(statement.samples.size(), 1U);
}

TEST(WholePage, AFormulaIsNotRepeatedAcrossSections) {
    EXPECT_TRUE(read_statement("1<n\nInput\nAn integer n (1<n1<n\n", {}, {}).description.starts_with("n"));
}

}  // namespace
}  // namespace judge::statement
