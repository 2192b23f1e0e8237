#include "problem/language.hpp"

#include <map>
#include <mutex>

#include "problem/config.hpp"
#include "problem/toml.hpp"
#include "process/runner.hpp"
#include "support/embedded.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

Words list_of(const toml::node& node) { return node.is_array() ? split_words(text_of(node)) : Words{text_of(node)}; }

int64_t count_of(const toml::node& node) {
    const int64_t count = node.value_or(int64_t{-1});
    if (count < 0 || count > 1'000'000) fail("expected a whole number from 0 to 1000000");
    return count;
}

void read_key(Language& row, const std::string& key, const toml::node& node) {
    const auto text = [&](std::string& field) { return [&] { field = text_of(node); }; };
    const auto command = [&](Words& field) { return [&] { field = split_words(text_of(node)); }; };
    const auto list = [&](Words& field) { return [&] { field = list_of(node); }; };
    const std::map<std::string, std::function<void()>> readers = {
        {"like", [] {}},
        {"extensions", list(row.extensions)},
        {"first_line", text(row.first_line)},
        {"tool", text(row.tool)},
        {"variable", text(row.variable)},
        {"package", text(row.package)},
        {"standard", text(row.standard)},
        {"build", command(row.build)},
        {"run", command(row.run)},
        {"environment", command(row.environment)},
        {"reveal", command(row.reveal)},
        {"crash", list(row.crash)},
        {"out_of_memory", list(row.out_of_memory)},
        {"extra_memory", [&] { row.extra_memory = count_of(node) * MB; }},
        {"extra_build_time", [&] { row.extra_build_time = std::chrono::seconds(count_of(node)); }},
    };
    if (readers.contains(key)) return readers.at(key)();
    Words known;
    for (const auto& [name, reader] : readers) known.push_back(name);
    fail(R"(unknown key "{}"; did you mean "{}"?)", key, nearest(key, known));
}

// It starts as a copy of the row that it is `like`, or of the one with its own name.
Language read_row(const std::string& name, const toml::node& node, const std::string& file, const Languages& known) {
    if (!node.is_table()) fail("a language is a table, such as [languages.perl]");
    const auto model = node.at_path("like").value<std::string>();
    const auto base = std::ranges::find(known, model.value_or(name), &Language::name);
    if (model && base == known.end()) fail("there is no language \"{}\" to be like", *model);
    Language row = base != known.end() ? *base : Language{};
    row.name = name;
    for_each_entry(*node.as_table(), file, [&](auto& key, auto& value) { read_key(row, key, value); });
    if (row.extensions.empty() || row.run.empty()) fail("the language {} needs `extensions` and `run`", name);
    for (std::string& extension : row.extensions) extension.insert(0, extension.starts_with('.') ? "" : ".");
    return row;
}

// A file's new rows go before those of earlier files. A changed row keeps its place.
void add_rows(const toml::table& table, const std::string& file, Languages& languages) {
    const toml::table* rows = table["languages"].as_table();
    if (rows == nullptr) return;
    int64_t added = 0;
    for_each_entry(*rows, file, [&](const std::string& name, const toml::node& node) {
        const Language row = read_row(name, node, file, languages);
        const auto old = std::ranges::find(languages, name, &Language::name);
        *(old != languages.end() ? old : languages.emplace(languages.begin() + added++)) = row;
    });
}

}  // namespace

const Languages& languages_in(const Path& folder) {
    static std::mutex mutex;
    static std::map<std::string, Languages> known;  // By the files that they come from, and their states.
    const Paths files = config_files(folder);
    std::string key;
    for (const Path& file : files) key += file.string() + stamp_of(file);
    const std::lock_guard lock(mutex);
    if (known.contains(key)) return known[key];
    Languages languages;
    add_rows(toml::parse(embedded("languages.toml")), "languages.toml", languages);
    for (const Path& file : files) add_rows(read_toml(file), shown(file), languages);
    return known[key] = std::move(languages);
}

const Language* language_of(const Path& source, const Languages& languages) {
    const std::string extension = source.extension();
    const auto found = std::ranges::find_if(languages, [&](auto& row) { return contains(row.extensions, extension); });
    return found != languages.end() ? &*found : nullptr;
}

const Language* language_of(const Path& source) {
    return language_of(source, languages_in(absolute_path(source).parent_path()));
}

std::string tool_name(const Language& language) {
    const Words usual = language.tool == "python3" ? split_words(os::customs().python) : Words{language.tool};
    return environment_variable(language.variable, *std::find_if(usual.begin(), usual.end() - 1, find_program));
}

Paths sources_in(const Path& folder) {
    if (is_file(folder / "build") || is_file(folder / "run")) fail("its own build and run scripts are not supported");
    Paths sources;
    for (const Path file : fs::directory_iterator(absolute_path(folder))) {
        if (is_file(file) && language_of(file) != nullptr) sources.push_back(file);
    }
    if (sources.empty()) fail("its language is not known here");
    std::ranges::sort(sources, {}, [](const Path& file) {
        return std::pair(!is_one_of(lowered(file.stem()), {"__main__", "main"}), file);
    });
    const Language& language = *language_of(sources[0]);
    if (sources.size() == 1 || language.takes_gcc_options()) return sources;
    if (!language.is_python() || !contains(sources[0].stem().string(), "main"))
        fail("several {} files as one program are not supported", language.name);
    return {sources[0]};
}

std::optional<Path> find_source(const Path& folder, const std::string& stem) {
    Words extensions;
    for (const Language& language : languages_in(absolute_path(folder))) append(extensions, language.extensions);
    // Where file names ignore case, a.c must not be found as a.C, which is C++.
    std::stable_partition(extensions.begin(), extensions.end(),
                          [](const std::string& extension) { return extension == lowered(extension); });
    for (const std::string& extension : extensions) {
        if (Path path = folder / (stem + extension); is_file(path)) return path;
    }
    return std::nullopt;
}

}  // namespace judge
