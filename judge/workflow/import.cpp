#include "workflow/import.hpp"

#include <algorithm>

#include "problem/decode.hpp"
#include "problem/discover.hpp"
#include "problem/naming.hpp"
#include "problem/problem.hpp"
#include "support/error.hpp"
#include "workflow/scaffold.hpp"
#include "workflow/store.hpp"

namespace judge {
namespace {

// Two problems can come to the same id, so a folder is only reused for the problem that it holds.
std::string choose_id(const fs::path& kit, const Payload& payload) {
    const ProblemName name = name_problem(payload.url, payload.title);
    for (int copy = 1;; ++copy) {
        std::string id = name.id + (copy > 1 ? "_" + std::to_string(copy) : "");
        const Problem place{kit, id};
        if (!is_taken(place.folder())) return id;
        if (!is_file(place.settings_file())) continue;
        const Problem there = load_problem(kit, id);
        const bool same = name.is_unique ? there.url.empty() || name_problem(there.url, there.title).id == name.id
                                         : there.url == payload.url && there.title == payload.title;
        if (same) return id;
    }
}

TomlValues values_of(const Payload& payload) {
    TomlValues values = {{"title", toml_string(payload.title)}, {"url", toml_string(payload.url)}};
    if (const auto time = payload.time_limit_ms) {  // A bare number of 1000 or more is refused as a likely typo.
        values["time_limit"] = *time < 1e6 ? fmt::format("{}", *time / 1000) : fmt::format("\"{:.0f}ms\"", *time);
    }
    if (payload.memory_limit_mb) values["memory_limit"] = fmt::format("{}", *payload.memory_limit_mb);
    if (payload.interactive) values["interactive"] = "true";
    if (!payload.input_file.empty()) values["input_file"] = toml_string(payload.input_file);
    if (!payload.output_file.empty()) values["output_file"] = toml_string(payload.output_file);
    return values;
}

bool holds(const fs::path& path, const std::string& text) {
    return is_file(path) && (read_file(path) == text || trimmed(open_as_text(path).text()) == trimmed(text));
}

}  // namespace

Imported import_problem(const fs::path& kit, const Payload& payload) {
    const Problem problem{kit, choose_id(kit, payload)};
    Imported imported{problem.id, payload.title, !is_folder(problem.folder()), payload.interactive};
    if (imported.is_new) create_problem(kit, problem.id, values_of(payload));
    const std::vector<Test> before =
        is_folder(problem.testdata()) ? tests_in({problem.testdata()}).tests : std::vector<Test>{};
    size_t number = 0;
    for (const Payload::Example& example : payload.examples) {
        ++number;
        const auto is_it = [&](const Test& test) {
            return holds(test.input, example.input) && holds(test.answer, example.answer);
        };
        if (std::ranges::any_of(before, is_it)) continue;
        store_test(problem.testdata() / fmt::format("sample-{}", number), example.input, example.answer);
        ++imported.new_tests;
    }
    return imported;
}

}  // namespace judge
