// An amount of memory or of data, with its unit: 256 * MB.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace judge {

struct Bytes {
    int64_t count = 0;

    auto operator<=>(const Bytes&) const = default;  // NOLINT(modernize-use-nullptr): it sees the 0 of `<=> 0`.
    constexpr Bytes operator+(Bytes other) const { return {count + other.count}; }
    constexpr Bytes operator-(Bytes other) const { return {count - other.count}; }
    constexpr int64_t operator/(Bytes unit) const { return count / unit.count; }
    friend constexpr Bytes operator*(int64_t times, Bytes size) { return {times * size.count}; }
};

constexpr Bytes KB{1024}, MB = 1024 * KB, GB = 1024 * MB;

// "12 B", "1.5 KB", "256 MB"
std::string size_text(Bytes size);

}  // namespace judge
