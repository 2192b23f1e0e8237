// What the Competitive Companion browser extension says about one problem.
#include "tools/companion/companion.hpp"

#include <nlohmann/json.hpp>

namespace judge {
namespace {

using nlohmann::json;

constexpr int DEEPEST = 32;

// Nothing if it is absent or null.
template <class T>
std::optional<T> member(const json& object, const char* key) {
    const auto found = object.find(key);
    try {
        return found == object.end() || found->is_null() ? std::nullopt : std::optional(found->get<T>());
    } catch (const json::type_error&) {
        fail("\"{}\" cannot be a JSON {}", key, found->type_name());
    }
}

template <class T>
T required(const json& object, const char* key) {
    if (std::optional<T> value = member<T>(object, key)) return std::move(*value);
    fail("\"{}\" is missing", key);
}

// Some judges state no limit, and the extension then sends 0 or null.
std::optional<double> limit(const json& problem, const char* key) {
    const std::optional<double> value = member<double>(problem, key);
    return value && *value >= 1 && *value < 1e8 ? value : std::nullopt;
}

std::string file_name(const json& problem, const char* key) {
    const json stream = member<json>(problem, key).value_or(json());
    if (member<std::string>(stream, "type") != "file") return "";
    auto name = required<std::string>(stream, "fileName");
    if (contains(name, "/") || contains(name, {"\0", 1}) || name == "." || name == "..")
        fail("\"{}\" is not a plain file name", name);
    return name;
}

Replacements settings_in(const json& problem, const Payload& payload) {
    // Where the input's name is only a pattern, the sender runs the program at home, as they like.
    const bool is_pattern = member<std::string>(member<json>(problem, "input").value_or(json()), "type") == "regex";
    Replacements settings = {{"url", payload.url},
                             {"input_file", file_name(problem, "input")},
                             {"output_file", is_pattern ? "" : file_name(problem, "output")}};
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    if (const auto ms = limit(problem, "timeLimit"))  // A bare number of 1000 or more is refused as a likely typo.
        settings.emplace_back("time_limit", *ms < 1e6 ? fmt::format("{}", *ms / 1000) : fmt::format("{:.0f}ms", *ms));
    if (const auto mb = limit(problem, "memoryLimit")) settings.emplace_back("memory_limit", fmt::format("{}", *mb));
    if (payload.name.is_classic) settings.emplace_back("dialect", "classic");
    if (payload.interactive) settings.emplace_back("interactive", "true");
    return settings;
}

json parse_shallow(const std::string& text) try {
    return json::parse(text, [](int depth, json::parse_event_t, json&) {
        if (depth > DEEPEST) fail("the JSON is nested too deeply");
        return true;
    });
} catch (const json::exception& error) {
    const std::string_view what = error.what();
    fail("malformed JSON:{}", what.substr(what.find(']') + 1, 200));
}

}  // namespace

Payload parse_payload(const std::string& text) {
    const json problem = parse_shallow(text);
    if (!problem.is_object()) fail("expected a JSON object for one problem, found a JSON {}", problem.type_name());
    const json batch = member<json>(problem, "batch").value_or(json());
    Payload payload{.title = required<std::string>(problem, "name"),
                    .url = member<std::string>(problem, "url").value_or(""),
                    .interactive = member<bool>(problem, "interactive").value_or(false),
                    .batch = member<std::string>(batch, "id").value_or(""),
                    .batch_size = member<int64_t>(batch, "size").value_or(1)};
    payload.name = name_problem(payload.url, payload.title);
    payload.settings = settings_in(problem, payload);
    for (const json& test : required<std::vector<json>>(problem, "tests"))
        payload.examples.push_back({required<std::string>(test, "input"), required<std::string>(test, "output")});
    if (payload.interactive) payload.examples.clear();  // They are dialogues, and no input of the interactor.
    return payload;
}

}  // namespace judge
