// A strict reader for input validators. Standalone; C++17.
//
//     kit::Validator in;
//     const int n = in.integer("n", 1, 100);
//     in.newline();
//     in.integers("a", n, 0, 1000);
//     in.newline();
//     in.end();
//
// Every space and newline has to be asked for. The first fault prints "line N: cause" and exits with code 1.
#ifndef KIT_VALIDATE_HPP
#define KIT_VALIDATE_HPP

// Under `#define int long long`, the standard headers keep the real int, and this one follows the macro.
#pragma push_macro("int")
#undef int
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>
#pragma pop_macro("int")

namespace kit {

class Validator {
    // The type of a value: the one asked for, or else that of the upper bound. A bound such as 1e9 gives long long.
    template <class Asked, class High>
    using Value = std::conditional_t<!std::is_void_v<Asked>, Asked,
                                     std::conditional_t<std::is_floating_point_v<High>, long long,
                                                        std::conditional_t<std::is_same_v<High, signed>, int, High>>>;

public:
    // Takes in all of standard input.
    Validator() {
        char chunk[1 << 14];
        while (const size_t count = std::fread(chunk, 1, sizeof chunk, stdin)) text_.append(chunk, count);
    }

    // A decimal integer in [low, high], with no plus sign, leading zero or "-0".
    template <class Asked = void, class Low, class High, class Int = Value<Asked, High>>
    Int integer(const std::string& name, Low least, High most) {
        const auto low = static_cast<Int>(least), high = static_cast<Int>(most);
        const std::string_view digits = token(name);
        Int value = 0;
        const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (stop != digits.data() + digits.size() || (error == std::errc() && std::to_string(value) != digits)) {
            fail(name + " must be a plain integer, found " + quote(digits));
        }
        if (error != std::errc() || value < low || value > high) {
            fail(name + " must be from " + std::to_string(low) + " to " + std::to_string(high) + ", found " +
                 quote(digits));
        }
        return value;
    }

    // `count` integers with one space between each two.
    template <class Asked = void, class Low, class High, class Int = Value<Asked, High>>
    std::vector<Int> integers(const std::string& name, size_t count, Low low, High high) {
        std::vector<Int> values;
        while (values.size() < count) {
            if (!values.empty()) space();
            values.push_back(integer<Int>(name, low, high));
        }
        return values;
    }

    // From `shortest` to `longest` characters, all out of `alphabet`.
    std::string word(const std::string& name, size_t shortest, size_t longest, std::string_view alphabet) {
        const std::string_view found = token(name);
        if (const size_t stray = found.find_first_not_of(alphabet); stray != std::string_view::npos) {
            fail(name + " holds " + quote(found.substr(stray, 1)) + ", which is not one of " + std::string(alphabet));
        }
        if (found.size() < shortest || found.size() > longest) {
            const std::string range = shortest == longest ? "" : std::to_string(shortest) + " to ";
            fail(name + " must have " + range + std::to_string(longest) + " characters, found " +
                 std::to_string(found.size()));
        }
        return std::string(found);
    }

    void space() { expect(' ', "a space"); }
    void newline() { expect('\n', "the end of the line"); }
    void blank_line() { expect('\n', "a blank line"); }

    bool at_end() const { return at_ == text_.size(); }

    void end() {
        if (!at_end()) fail_expecting("the end of the file");
    }

    // For rules that span several values. It blames the line of whatever was read last.
    void require(bool holds, std::string_view rule) const {
        if (!holds) fail(std::string(rule));
    }

private:
    static std::string quote(std::string_view text) {
        std::string shown;
        for (const char c : text.substr(0, 24)) {
            char escape[8];
            std::snprintf(escape, sizeof escape, "\\x%02x", static_cast<unsigned char>(c));
            shown += c >= ' ' && c <= '~' ? std::string(1, c) : escape;
        }
        return '"' + shown + (text.size() > 24 ? "...\"" : "\"");
    }

    [[noreturn]] void fail(const std::string& cause) const {
        std::fprintf(stderr, "line %zu: %s\n", blamed_line_, cause.c_str());
        std::exit(1);
    }

    [[noreturn]] void fail_expecting(const std::string& wanted) {
        blamed_line_ = line_;
        const std::string found = at_end()             ? "the end of the file"
                                  : text_[at_] == '\n' ? "the end of the line"
                                                       : quote(text_.substr(at_, text_.find('\n', at_) - at_));
        fail("expected " + wanted + ", found " + found);
    }

    void expect(char c, const char* wanted) {
        if (at_end() || text_[at_] != c) fail_expecting(wanted);
        ++at_;
        blamed_line_ = line_;
        if (c == '\n') ++line_;
    }

    std::string_view token(const std::string& name) {
        const size_t start = at_;
        while (!at_end() && text_[at_] != ' ' && text_[at_] != '\n') ++at_;
        if (at_ == start) fail_expecting(name);
        blamed_line_ = line_;
        return std::string_view(text_).substr(start, at_ - start);
    }

    std::string text_;
    size_t at_ = 0;
    size_t line_ = 1;
    size_t blamed_line_ = 1;
};

}  // namespace kit

#endif
