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

// A build runs in a folder of its own, so what a user's row names beside its judge.toml gets its whole path.
Words command_in(const toml::node& node, const Path& base) {
    Words words = split_words(text_of(node));
    for (std::string& word : words) {
        const std::optional<NamedPath> named = base.empty() ? std::nullopt : path_named_by(word, base);
        if (named && named->path != base) word = named->option + named->path.string();
    }
    return words;
}

void read_key(Language& row, const std::string& key, const toml::node& node, const Path& base) {
    const auto text = [&](std::string& field) { return [&] { field = text_of(node); }; };
    const auto command = [&](Words& field) { return [&] { field = command_in(node, base); }; };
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
        {"version", command(row.version)},
        {"extension_flags", list(row.extension_flags)},
        {"helpers", list(row.helpers)},
        {"rename", [&] { row.rename = text_of(node) == "true"; }},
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
Language read_row(const std::string& name, const toml::node& node, const Path& file, const Languages& known) {
    if (!node.is_table()) fail("a language is a table, such as [languages.perl]");
    const auto model = node.at_path("like").value<std::string>();
    const auto base = std::ranges::find(known, model.value_or(name), &Language::name);
    if (model && base == known.end()) fail("there is no language \"{}\" to be like", *model);
    Language row = base != known.end() ? *base : Language{};
    row.name = name;
    for_each_entry(*node.as_table(), shown(file),
                   [&](auto& key, auto& value) { read_key(row, key, value, file.parent_path()); });
    if (row.extensions.empty() || row.run.empty()) fail("the language {} needs `extensions` and `run`", name);
    for (std::string& extension : row.extensions) extension.insert(0, extension.starts_with('.') ? "" : ".");
    return row;
}

// A file's new rows go before those of earlier files. A changed row keeps its place.
void add_rows(const toml::table& table, const Path& file, Languages& languages) {
    const toml::table* rows = table["languages"].as_table();
    if (rows == nullptr) return;
    int64_t added = 0;
    for_each_entry(*rows, shown(file), [&](const std::string& name, const toml::node& node) {
        const Language row = read_row(name, node, file, languages);
        const auto old = std::ranges::find(languages, name, &Language::name);
        *(old != languages.end() ? old : languages.emplace(languages.begin() + added++)) = row;
    });
}

}  // namespace

std::string Language::extension_for(const Path& source) const {
    const std::string own = source.extension();
    return contains(extensions, own) ? own : contains(extensions, lowered(own)) ? lowered(own) : "";
}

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
    for (const Path& file : files) add_rows(read_toml(file), file, languages);
    return known[key] = std::move(languages);
}

const Language* language_of(const Path& source, const Languages& languages) {
    const std::string extension = source.extension();
    auto found = std::ranges::find_if(languages, [&](auto& row) { return contains(row.extensions, extension); });
    if (found == languages.end())
        found =
            std::ranges::find_if(languages, [&](auto& row) { return contains(row.extensions, lowered(extension)); });
    return found != languages.end() ? &*found : nullptr;
}

const Language* language_of(const Path& source) {
    return language_of(source, languages_in(absolute_path(source).parent_path()));
}

std::string tool_name(const Language& language) {
    const Words usual = language.tool == "python3" ? split_words(os::customs().python) : Words{language.tool};
    return environment_variable(language.variable, *std::find_if(usual.begin(), usual.end() - 1, find_program));
}

Paths sources_in(const Path& folder, const std::string& entrypoint) {
    if (is_file(folder / "build") || is_file(folder / "run")) fail("its own build and run scripts are not supported");
    Paths sources;
    for (const Path file : fs::directory_iterator(absolute_path(folder))) {
        if (is_file(file) && language_of(file) != nullptr) sources.push_back(file);
    }
    const auto is_main = [&](const Path& file) {
        if (entrypoint.empty()) return is_one_of(lowered(file.stem()), {"__main__", "main"});
        return file.filename() == entrypoint || file.stem() == entrypoint || file.stem().string() + "Kt" == entrypoint;
    };
    if (!entrypoint.empty() && std::ranges::none_of(sources, is_main))
        fail("its entrypoint {} is not there", entrypoint);
    if (sources.empty()) fail("its language is not known here");
    std::ranges::sort(sources, {}, [&](const Path& file) { return std::pair(!is_main(file), file); });
    const Language& language = *language_of(sources[0]);
    if (sources.size() == 1 || language.takes_gcc_options()) return sources;
    const bool finds_its_modules = language.is_interpreted() || language.is_java();
    if (!finds_its_modules || !is_main(sources[0]))
        fail("several {} files as one program are not supported", language.name);
    return {sources[0]};
}

bool looks_like_source(const Path& file) {
    return language_of(file) != nullptr ||
           is_one_of(lowered(file.extension()),
                     {".h",   ".hpp", ".hh",  ".inc", ".tcc", ".cs",  ".fs",    ".vb",   ".rb",  ".pl",  ".pm",
                      ".php", ".lua", ".hs",  ".ml",  ".d",   ".nim", ".zig",   ".ts",   ".jl",  ".r",   ".scala",
                      ".sh",  ".kts", ".py2", ".py3", ".cr",  ".lpr", ".swift", ".dart", ".f90", ".bas", ".lisp",
                      ".scm", ".clj", ".erl", ".ex",  ".exs", ".asm", ".m",     ".adb",  ".rkt", ".tcl", ".groovy"});
}

std::optional<NamedPath> path_named_by(const std::string& word, const Path& base) {
    for (const std::string option : {"-I", "-i", "-L", "-Fu", "-Fi", ""}) {
        const bool may_be_path = !option.empty() || word.find_first_of("./") != std::string::npos;  // Not `go build`.
        const std::optional<std::string> whole = may_be_path ? with_whole_path(word, option, base) : std::nullopt;
        if (whole) return NamedPath{.option = option, .path = whole->substr(option.size())};
    }
    return std::nullopt;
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
    std::error_code absent;
    for (Path path : fs::directory_iterator(folder, absent)) {  // As in BRUTE.PAS.
        const bool is_upper_case = lowered(path.extension()) != path.extension().string();
        if (is_upper_case && lowered(path.stem()) == lowered(stem) && is_file(path) && language_of(path) != nullptr)
            return path;
    }
    return std::nullopt;
}

Paths namesakes_of(const Path& source) {
    Paths others;
    for (const Path file : fs::directory_iterator(source.parent_path())) {
        if (file.stem() != source.stem() || language_of(file) == nullptr || !is_file(file)) continue;
        if (!fs::equivalent(file, source)) others.push_back(file);
    }
    return others;
}

}  // namespace judge
