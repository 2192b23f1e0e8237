// Reading TOML so that every fault names its file and line.
#pragma once

#include <functional>
#include <map>

#include <toml++/toml.h>

#include "problem/decode.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace judge {

// The parser limits neither the parts of a key nor the time for them, and overflows the stack.
inline void require_shallow_toml(std::string_view text, const Path& file) {
    constexpr int DEEPEST = 8;
    int parts = 1, brackets = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
        if (c == '"' || c == '\'') {
            const std::string quote(text.substr(at).starts_with(std::string(3, c)) ? 3 : 1, c);
            for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at)
                at += c == '"' && text[at] == '\\' ? 1 : 0;
            while (quote.size() == 3 && at + 1 < text.size() && text[at + 1] == c) ++at;
        }
        parts = c == '.' ? parts + 1 : contains("=,\n", {&c, 1}) ? 1 : parts;
        brackets += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
        if (parts <= DEEPEST && brackets <= DEEPEST) continue;
        fail("{}:{}: keys and values may be nested at most {} deep", shown(file),
             1 + std::ranges::count(text.substr(0, at), '\n'), DEEPEST);
    }
}

inline toml::table read_toml(const Path& file) try {
    const std::string text = read_settings_text(file);
    require_shallow_toml(text, file);
    return toml::parse(text);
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
