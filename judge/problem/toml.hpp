// Reading TOML so that every fault names its file and line.
#pragma once

#include <functional>
#include <map>

#include <toml++/toml.h>

#include "problem/decode.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace judge {

inline toml::table read_toml(const Path& file) try {
    return toml::parse(open_as_text(file).text());
} catch (const toml::parse_error& error) {
    fail("{}:{}: {}", shown(file), error.source().begin.line, error.description());
}

// As it would be typed on the command line.
inline std::string text_of(const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* number = node.as_integer()) return std::to_string(number->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
    if (!node.is_array()) fail("expected a string, a number, true or false");
    Words words;
    for (const toml::node& item : *node.as_array()) words.push_back(text_of(item));
    return shell_line(words);
}

// Visits a table in the file's order, and adds file and line to any Error that has none.
inline void for_each_entry(const toml::table& table, const std::string& file,
                           const std::function<void(const std::string&, const toml::node&)>& visit) {
    std::multimap<uint32_t, std::pair<std::string, const toml::node*>> by_line;
    for (const auto& [key, node] : table) by_line.emplace(node.source().begin.line, std::pair(key.str(), &node));
    for (const auto& [line, entry] : by_line) {
        try {
            visit(entry.first, *entry.second);
        } catch (const Error& error) {
            if (std::string_view(error.what()).starts_with(file)) throw;
            fail("{}:{}: {}", file, line, error.what());
        }
    }
}

}  // namespace judge
