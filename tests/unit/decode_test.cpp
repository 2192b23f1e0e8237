#include "problem/decode.hpp"

#include <gtest/gtest.h>

#include "support/error.hpp"

namespace judge {
namespace {

using namespace std::string_literals;

TEST(Decode, EveryLineEndingBecomesLf) {
    for (const char* text : {"a\nb\n", "a\r\nb\r\n", "a\rb\r", "a\r\r\nb", "\uFEFFa\nb"}) {
        ASSERT_EQ(decoded(File::holding(text)).text(), "a\nb\n");
    }
    EXPECT_EQ(decoded(File::holding("a\r\nb"), LastNewline::leave).text(), "a\nb");
    EXPECT_EQ(decoded(File::holding("")).text(), "");
}

TEST(Decode, CrlfMaySpanTwoChunks) {
    const std::string line(sizeof(Chunk) - 1, 'x');
    EXPECT_EQ(decoded(File::holding(line + "\r\ny")).text(), line + "\ny\n");
}

TEST(Decode, Utf16BecomesUtf8) {
    EXPECT_EQ(decoded(File::holding("\xFF\xFE"
                                    "1\0\x49\x6C"s))
                  .text(),
              "1汉\n");
    EXPECT_EQ(decoded(File::holding("\xFE\xFF\xD8\x3D\xDE\0"s)).text(), "😀\n");
    EXPECT_THROW(decoded(File::holding("\xFF\xFE"
                                       "1")),
                 Error);
}

}  // namespace
}  // namespace judge
