// fmt's compiled part, made from its headers, since Debian has it only as a shared library. In its header-only mode,
// every unit would take seconds longer.
#define FMT_HEADER_ONLY
#define FMT_FORMAT_INL_H_  // Holds the definitions back, until they can be made other than inline.
#include <fmt/format.h>
#undef FMT_FORMAT_INL_H_
#undef FMT_FUNC
#define FMT_FUNC
#include <fmt/format-inl.h>

// These templates are defined there too.
[[gnu::used]] const auto THOUSANDS_SEPARATOR = &fmt::detail::thousands_sep_impl<char>;
[[gnu::used]] const auto DECIMAL_POINT = &fmt::detail::decimal_point_impl<char>;
[[gnu::used]] const auto SHORTEST_DECIMAL = &fmt::detail::dragonbox::to_decimal<double>;
