#include "core/settings/toml.hpp"

#include <sstream>

#include <toml++/toml.h>

namespace judge {
namespace {

// The parser limits neither the parts of a key nor the time for them, and overflows the stack.
void require_shallow_toml(std::string_view text, const Path& file) {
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

Toml tree_of(const toml::node& node, std::string_view key, const Path& file) {
    // The parser's types are in the order of our kinds, after `none`. Those beyond `date` are times.
    const auto kind = static_cast<Toml::Kind>(static_cast<int>(std::min(node.type(), toml::node_type::date)) - 1);
    Toml tree{.kind = kind, .key = std::string(key), .file = file, .line = node.source().begin.line};
    if (const auto* table = node.as_table()) {
        std::multimap<uint32_t, Toml> by_line;
        for (const auto& [name, item] : *table) by_line.emplace(item.source().begin.line, tree_of(item, name, file));
        for (auto& [line, item] : by_line) tree.items.push_back(std::move(item));
    } else if (const auto* array = node.as_array()) {
        for (const toml::node& item : *array) tree.items.push_back(tree_of(item, "", file));
    }
    if (const auto* text = node.as_string()) tree.scalar = text->get();
    if (const auto* integer = node.as_integer()) tree.scalar = std::to_string(integer->get());
    if (const auto* real = node.as_floating_point()) tree.scalar = fmt::format("{}", real->get());
    if (const auto* truth = node.as_boolean()) tree.scalar = truth->get() ? "true" : "false";
    return tree;
}

}  // namespace

std::string Toml::place() const { return fmt::format("{}:{}", shown(file), line); }

std::string Toml::text() const {
    if (kind == table || kind == date) fail("expected a string, a number, true or false");
    return kind == array ? shell_line(mapped(items, &Toml::text)) : scalar;
}

std::optional<double> Toml::number() const {
    return kind == integer || kind == real ? parse_number<double>(scalar) : std::nullopt;
}

void Toml::for_each(const std::function<void(const Toml&)>& visit) const {
    for (const Toml& item : items) {
        try {
            visit(item);
        } catch (const LocatedError&) {
            throw;
        } catch (const Error& error) {
            throw LocatedError(item.place() + ": " + error.what());
        }
    }
}

void Toml::reject_key(const Words& known) const { fail(R"(unknown key "{}"{})", key, did_you_mean(key, known)); }

Toml parse_toml(std::string_view text, const Path& file) try {
    return tree_of(toml::parse(text), "", file);
} catch (const toml::parse_error& error) {
    fail("{}:{}: {}", shown(file), error.source().begin.line, error.description());
}

Toml read_toml(const Path& file) {
    const std::string text = read_settings_text(file);
    require_shallow_toml(text, file);
    return parse_toml(text, file);
}

std::string toml_string(const std::string& text) {
    std::ostringstream quoted;
    const toml::value<std::string> value(text);
    quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

}  // namespace judge
