// The tests and limits that the editor extension cph keeps for a source, in .cph/ beside it.
#include "problem/formats/problem.hpp"

#include <nlohmann/json.hpp>

#include "core/settings/toml.hpp"

namespace judge {
namespace {

// The file is .SOURCE_HASH.prob, with a hash of the source's whole path. A folder that was moved may have several.
std::optional<Path> newest_prob_file(const Path& source) {
    constexpr size_t HASH_AND_EXTENSION = 32 + 5;
    const std::string start = '.' + source.filename().string() + '_';
    std::optional<Path> newest;
    for (const Path& file : entries_in(source.parent_path() / ".cph")) {
        const std::string name = file.filename();
        if (!name.starts_with(start) || !name.ends_with(".prob") || name.size() != start.size() + HASH_AND_EXTENSION)
            continue;
        if (!newest || time_of_saving(file) > time_of_saving(*newest)) newest = file;
    }
    return newest;
}

}  // namespace

FoundTests tests_beside(const Path& source) {
    const std::optional<Path> file = newest_prob_file(source);
    if (!file) return tests_near(source);
    std::vector<Test> tests;
    try {
        const auto problem = nlohmann::json::parse(open_as_text(*file).text());
        const auto folder = std::make_shared<TempFolder>();
        for (const nlohmann::json& stored : problem.at("tests")) {
            const std::string name = fmt::format("cph-{}", tests.size() + 1);
            const auto hold = [&](const char* extension, const std::string& text) {
                Path path = folder->path() / (name + extension);
                File::create(path).write(text);
                return path;
            };
            const std::string answer = stored.value("output", "");
            tests.push_back({.name = name,
                             .input = hold(".in", stored.at("input")),
                             .answer = answer.empty() ? Path() : hold(".out", answer),
                             .container = *file,
                             .held = folder});
        }
    } catch (const nlohmann::json::exception& error) {
        fail("{}: not a file of cph's: {}", shown(*file), error.what());
    }
    return tests_near(source, tests);
}

Assignments cph_settings(const Path& source) try {
    const std::optional<Path> file = newest_prob_file(source);
    if (!file) return {};
    const auto problem = nlohmann::json::parse(open_as_text(*file).text());
    if (problem.value("local", false)) return {};  // The limits are then only cph's defaults.
    Assignments found;
    const auto add = [&](const char* key, const std::string& text) {
        found.push_back(checked_assignment(key, {.text = text}, shown(*file) + ":1"));
    };
    if (const double time = problem.value("timeLimit", 0.0); time >= 1)
        add("time_limit", fmt::format("{:.0f}ms", time));
    if (const double memory = problem.value("memoryLimit", 0.0); memory >= 1)
        add("memory_limit", fmt::format("{:.0f}", memory));
    if (const std::string url = problem.value("url", ""); url.starts_with("http")) add("url", url);
    if (problem.value("interactive", false)) add("interactive", "true");
    return found;
} catch (const nlohmann::json::exception&) {
    return {};  // The fault is reported when its tests are read.
}

}  // namespace judge
