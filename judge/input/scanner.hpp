// The words and signs of a description, one after another.
#pragma once

#include "input/description.hpp"

namespace judge {

class Scanner {
public:
    explicit Scanner(const Description& description) : description_(description), text_(description.text) {}

    // Of the next thing that is not a blank.
    size_t place() {
        while (at_ < text_.size() && is_space(text_[at_])) ++at_;
        return at_;
    }

    void go_back_to(size_t place) { at_ = place; }
    char peek() { return place() < text_.size() ? text_[at_] : '\0'; }
    bool is_done() { return place() == text_.size(); }
    bool sees(std::string_view sign) { return text_.substr(place()).starts_with(sign); }
    std::string since(size_t place) const { return std::string(trimmed(text_.substr(place, at_ - place))); }

    bool take(std::string_view sign) {
        if (!sees(sign)) return false;
        at_ += sign.size();
        return true;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) fail(fmt::format("expected \"{}\"", sign));
    }

    [[noreturn]] void fail(const std::string& cause) { description_.fail_at(place(), cause); }

    // Empty if there is none.
    std::string name() {
        const size_t begin = place();
        while (at_ < text_.size() &&
               (is_letter(text_[at_]) || text_[at_] == '_' || (at_ > begin && is_digit(text_[at_]))))
            ++at_;
        return since(begin);
    }

    // Such as 12, 2e5 or 2.5e5.
    Wide number() {
        const size_t begin = place();
        Wide value = 0;
        int exponent = 0;
        const auto digit_at = [&](size_t index) { return index < text_.size() && is_digit(text_[index]); };
        const auto is_before_digit = [&](char sign) { return digit_at(at_ + 1) && to_lower(text_[at_]) == sign; };
        if (!digit_at(at_)) fail("expected a number");
        for (; digit_at(at_); ++at_) value = times(value, 10) + (text_[at_] - '0');
        if (is_before_digit('.')) {
            for (++at_; digit_at(at_); ++at_, --exponent) value = times(value, 10) + (text_[at_] - '0');
        }
        if (is_before_digit('e')) {
            int written = 0;
            for (++at_; digit_at(at_); ++at_) written = std::min(99, written * 10 + (text_[at_] - '0'));
            exponent += written;
        }
        for (; exponent > 0; --exponent) value = times(value, 10);
        if (exponent < 0) description_.fail_at(begin, "expected a whole number");
        if (value > INT64_MAX)
            description_.fail_at(begin, "this is too large for 64 bits; describe it as a string of digits");
        return value;
    }

    // All up to the closing sign, which is taken too. A backslash keeps the character after it.
    std::string until(char closing, bool has_ranges = false) {
        const size_t begin = at_;
        std::string taken;
        for (; at_ < text_.size() && text_[at_] != closing; ++at_) {
            if (has_ranges && text_[at_] == '-' && !taken.empty() && at_ + 1 < text_.size() &&
                text_[at_ + 1] != closing && text_[at_ + 1] > taken.back()) {
                for (const char last = text_[++at_]; taken.back() < last;) taken += static_cast<char>(taken.back() + 1);
                continue;
            }
            if (text_[at_] == '\\' && at_ + 1 < text_.size()) ++at_;
            taken += text_[at_];
        }
        if (at_++ == text_.size())
            description_.fail_at(begin - 1, fmt::format("this is never closed with {}", closing));
        return taken;
    }

private:
    const Description& description_;
    std::string_view text_;
    size_t at_ = 0;
};

}  // namespace judge
