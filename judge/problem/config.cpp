#include "problem/config.hpp"

#include "problem/toml.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

constexpr size_t COMMENT_LINES = 10;

const Setting* setting_with_flag(std::string_view name) {
    for (const Setting& setting : settings_table()) {
        if (contains(split(setting.flag, ','), name)) return &setting;
    }
    return nullptr;
}

// The judge's flags, as on the command line. Any other with one dash, such as -Wall, is the compiler's.
Assignments parse_flags(const Words& words, const Path& base, const std::string& origin) {
    Assignments found;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const bool is_long = word.starts_with("--");
        const bool has_short_value = word.size() > 2 && (is_digit(word[2]) || contains("DI", word.substr(1, 1)));
        const std::string name = word.substr(0, is_long ? word.find('=') : has_short_value ? 2 : word.size());
        const Setting* setting = setting_with_flag(name);
        std::string text = word.substr(std::min(word.size(), name.size() + (is_long ? 1 : 0)));
        if (setting == nullptr) {
            if (is_long || !word.starts_with('-'))
                fail("{}: {} is not a setting; see `judge test --help`", origin, word);
            setting = setting_with_flag("--flags");
            text = shell_line({word});
        } else if (setting->value_name.empty()) {
            text = "true";
        } else if (name == word) {
            if (++i == words.size()) fail("{}: {} needs a value", origin, word);
            text = words[i];
        }
        found.push_back({.setting = setting, .value = {.text = text, .base = base}, .origin = origin});
    }
    return found;
}

}  // namespace

Paths config_files(const Path& folder) {
    Paths files;
    const Path own = Path(environment_variable("XDG_CONFIG_HOME", os::config_home())) / "judge/judge.toml";
    if (is_file(own)) files.push_back(absolute_path(own));
    for (Path above = folder;; above = above.parent_path()) {
        const bool has_one = is_file(above / "judge.toml");
        if (has_one && !contains(files, above / "judge.toml")) files.push_back(above / "judge.toml");
        if (has_one || above == above.parent_path()) return files;
    }
}

Assignments read_config(const Path& file) {
    Assignments found;
    for_each_entry(read_toml(file), shown(file), [&](const std::string& key, const toml::node& node) {
        if (is_one_of(key, {"title", "url"}) || (key == "languages" && node.is_table())) return;
        found.push_back(
            assignment_in(file, node.source().begin.line, key, node.is_table() ? "" : text_of(node), {"languages"}));
    });
    return found;
}

Assignments read_comment(const Path& source) {
    const std::string start = File::open(source).text(0, (4 * KB).count);
    const auto lines = split(std::string_view(start).substr(start.starts_with(UTF8_MARK) ? UTF8_MARK.size() : 0), '\n');
    Assignments found;
    for (size_t i = 0; i < std::min(lines.size(), COMMENT_LINES); ++i) {
        std::string_view line = trimmed(lines[i]);
        if (!line.starts_with("//") && !line.starts_with('#')) continue;
        line = trimmed(line.substr(line.starts_with('#') ? 1 : 2));
        // Without a dash it is prose, as in "judge: Codeforces".
        if (!line.starts_with("judge:") || !trimmed(line.substr(6)).starts_with('-')) continue;
        append(found, parse_flags(split_words(line.substr(6)), source.parent_path(),
                                  fmt::format("{}:{}", shown(source), i + 1)));
    }
    return found;
}

Assignment assignment_in(const Path& file, uint32_t line, const std::string& key, const std::string& text,
                         Words other_keys) {
    for (const Setting& setting : settings_table()) {
        if (setting.key.empty()) continue;
        other_keys.emplace_back(setting.key);
        if (setting.key != key) continue;
        Assignment assignment{.setting = &setting,
                              .value = {.text = text, .base = absolute_path(file).parent_path()},
                              .origin = fmt::format("{}:{}", shown(file), line)};
        settings_from({assignment});  // A bad value is named now, even if something overrides it.
        return assignment;
    }
    fail(R"(unknown key "{}"; did you mean "{}"?)", key, nearest(key, other_keys));
}

}  // namespace judge
