#include "problem/problem.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

#include <toml++/toml.h>

#include "problem/decode.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (to_lower(c) == b[j - 1] ? 0 : 1)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

std::string nearest(std::string_view word, const Words& known) {
    return *std::ranges::min_element(known, {}, [&](const std::string& other) { return edit_distance(word, other); });
}

std::string text_of(const toml::node& node) {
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
template <class Visit>
void for_each_entry(const toml::table& table, const std::string& file, Visit visit) {
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, node] : table) entries.emplace_back(key.str(), &node);
    std::ranges::stable_sort(entries, {}, [](const auto& entry) { return entry.second->source().begin.line; });
    for (const auto& [key, node] : entries) {
        try {
            visit(key, *node);
        } catch (const Error& error) {
            if (std::string_view(error.what()).starts_with(file)) throw;
            fail("{}:{}: {}", file, node->source().begin.line, error.what());
        }
    }
}

void read_setting(Problem& problem, const std::string& key, const toml::node& node) {
    Words known = {"title", "url", "generate"};
    for (const Setting& setting : settings()) {
        if (setting.key.empty()) continue;
        known.emplace_back(setting.key);
        if (setting.key != key) continue;
        try {
            return setting.apply(problem.options, {text_of(node), problem.folder()});
        } catch (const Error& error) {
            fail("{}: {}", key, error.what());
        }
    }
    fail(R"(unknown key "{}"; did you mean "{}"?)", key, nearest(key, known));
}

void read_recipe(Problem& problem, const std::string& name, const toml::node& node) {
    if (std::ranges::any_of(settings(), [&](const Setting& setting) { return setting.key == name; })) {
        fail("{} is a setting, and has to stand above [generate]", name);
    }
    problem.recipes.push_back({name, split_words(text_of(node))});
}

}  // namespace

std::optional<fs::path> find_kit(const fs::path& start) {
    for (fs::path folder = absolute_path(start);; folder = folder.parent_path()) {
        if (is_folder(folder / "problems")) return folder;
        if (folder == folder.parent_path()) return std::nullopt;
    }
}

fs::path current_kit() {
    if (const auto kit = find_kit(".")) return *kit;
    fail("no problems/ folder in {} or above it; `judge new ID` starts a kit", fs::current_path().string());
}

Words problem_ids(const fs::path& kit) {
    Words ids;
    for (const auto& entry : fs::directory_iterator(kit / "problems")) {
        const std::string name = entry.path().filename();
        if (is_folder(entry) && !name.starts_with('.')) ids.push_back(name);
    }
    std::ranges::sort(ids, natural_less);
    return ids;
}

Problem load_problem(const fs::path& kit, const std::string& id) {
    Problem problem;
    problem.kit = kit;
    problem.id = id;
    if (id.empty() || !is_folder(problem.folder())) {
        const Words ids = problem_ids(kit);
        fail("no problem \"{}\" in {}{}", id, shown(kit / "problems"),
             ids.empty() ? "" : fmt::format("; did you mean \"{}\"?", nearest(id, ids)));
    }
    const std::string file = shown(problem.settings_file());
    toml::table table;
    try {
        table = toml::parse(open_as_text(problem.settings_file()).text());
    } catch (const toml::parse_error& error) {
        fail("{}:{}: {}", file, error.source().begin.line, error.description());
    }
    for_each_entry(table, file, [&](const std::string& key, const toml::node& node) {
        if (key == "title" || key == "url") {
            (key == "title" ? problem.title : problem.url) = text_of(node);
        } else if (key == "generate") {
            if (!node.is_table()) fail("generate must be a table: [generate], then lines of name = \"arguments\"");
            for_each_entry(*node.as_table(), file, [&](auto& name, auto& call) { read_recipe(problem, name, call); });
        } else {
            read_setting(problem, key, node);
        }
    });
    return problem;
}

std::string toml_string(const std::string& text) {
    std::ostringstream quoted;
    const toml::value<std::string> value(text);
    quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

}  // namespace judge
