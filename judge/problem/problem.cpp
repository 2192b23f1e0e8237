#include "problem/problem.hpp"

#include <algorithm>
#include <sstream>

#include <toml++/toml.h>

#include "problem/decode.hpp"
#include "problem/language.hpp"
#include "process/runner.hpp"

namespace judge {
namespace {

constexpr std::array<std::pair<std::string_view, Verdict>, 7> PROMISE_FOLDERS = {{
    {"accepted", Verdict::AC},
    {"wrong_answer", Verdict::WA},
    {"presentation_error", Verdict::PE},
    {"time_limit_exceeded", Verdict::TLE},
    {"memory_limit_exceeded", Verdict::MLE},
    {"output_limit_exceeded", Verdict::OLE},
    {"run_time_error", Verdict::RE},
}};

bool is_solution(const fs::path& path) {
    return !path.filename().string().starts_with('.') && (language_of(path) != nullptr || find_program(path));
}

void require_known_folders(const fs::path& home) {
    Words known;
    for (const auto& [folder, verdict] : PROMISE_FOLDERS) known.emplace_back(folder);
    for (const fs::path& entry : fs::directory_iterator(home)) {
        const std::string name = entry.filename();
        if (is_folder(entry) ? !name.starts_with('.') && !contains(known, name) : is_solution(entry)) {
            fail("{} promises no verdict; solutions go in {}", shown(entry), joined(known, ", "));
        }
    }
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
    for (const Setting& setting : settings_table()) {
        if (setting.key.empty()) continue;
        known.emplace_back(setting.key);
        if (setting.key != key) continue;
        try {
            return setting.apply(problem.settings, {text_of(node), problem.folder()});
        } catch (const Error& error) {
            fail("{}: {}", key, error.what());
        }
    }
    fail(R"(unknown key "{}"; did you mean "{}"?)", key, nearest(key, known));
}

void read_recipe(Problem& problem, const std::string& name, const toml::node& node) {
    if (std::ranges::any_of(settings_table(), [&](const Setting& setting) { return setting.key == name; })) {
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

fs::path own_solution(const Problem& problem) {
    if (const auto source = find_source(problem.folder(), "solution")) return *source;
    fail("{}: no such file", shown(problem.folder() / "solution.cpp"));
}

std::vector<Promise> promises_of(const Problem& problem) {
    const fs::path own = own_solution(problem), home = problem.solutions();
    std::vector<Promise> promises = {{.source = own, .name = own.filename()}};
    if (!is_folder(home)) return promises;
    require_known_folders(home);
    for (const auto& [folder, verdict] : PROMISE_FOLDERS) {
        if (!is_folder(home / folder)) continue;
        Paths files(fs::recursive_directory_iterator(home / folder), {});
        std::ranges::sort(files, natural_less, [](const fs::path& file) { return file.string(); });
        for (const fs::path& file : files) {
            if (is_solution(file)) promises.push_back({file, file.lexically_relative(home), verdict});
        }
    }
    return promises;
}

std::string toml_string(const std::string& text) {
    std::ostringstream quoted;
    const toml::value<std::string> value(text);
    quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

}  // namespace judge
