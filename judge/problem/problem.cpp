#include "problem/problem.hpp"

#include <algorithm>
#include <sstream>

#include "problem/config.hpp"
#include "problem/language.hpp"
#include "problem/package.hpp"
#include "problem/toml.hpp"
#include "process/runner.hpp"

namespace judge {
namespace {

constexpr std::array<std::pair<std::string_view, Verdict>, 8> PROMISE_FOLDERS = {{
    {"accepted", Verdict::AC},
    {"partially_accepted", Verdict::unjudged},
    {"wrong_answer", Verdict::WA},
    {"presentation_error", Verdict::PE},
    {"time_limit_exceeded", Verdict::TLE},
    {"memory_limit_exceeded", Verdict::MLE},
    {"output_limit_exceeded", Verdict::OLE},
    {"run_time_error", Verdict::RE},
}};

bool is_solution(const Path& path) {
    return !path.filename().string().starts_with('.') && (language_of(path) != nullptr || find_program(path));
}

void require_known_folders(const Path& home) {
    Words known;
    for (const auto& [folder, verdict] : PROMISE_FOLDERS) known.emplace_back(folder);
    for (const Path entry : fs::directory_iterator(home)) {
        const std::string name = entry.filename();
        if (is_folder(entry) ? !name.starts_with('.') && !contains(known, name) : is_solution(entry)) {
            fail("{} promises no verdict; solutions go in {}", shown(entry), joined(known, ", "));
        }
    }
}

void read_recipe(Problem& problem, const std::string& name, const toml::node& node) {
    // These are good names for tests too, and stored kits may use them so.
    const bool is_likely_test =
        is_one_of(name, {"input", "environment", "debug", "jobs", "language", "cxx", "compile_time_limit"});
    if (!is_likely_test && std::ranges::count(settings_table(), name, &Setting::key) > 0) {
        fail("{} is a setting, and has to stand above [generate]", name);
    }
    problem.tests.push_back({.name = name, .recipe = Recipe{.arguments = split_words(text_of(node))}});
}

double points_in(const toml::node& node) {
    const double points = node.value_or(-1.0);
    if (!(points >= 0 && points < 1e15)) fail("points must be a number");
    return points;
}

void read_group(Problem& problem, const std::string& name, const toml::node& node) {
    if (!node.is_table()) fail("a group is a table, such as [groups.small]");
    TestGroup group{.name = name, .patterns = {name, name + "-*", name + "_*"}};
    for_each_entry(*node.as_table(), shown(problem.settings_file()),
                   [&](const std::string& key, const toml::node& value) {
                       const Words known = {"points", "tests", "by_test", "needs"};
                       if (!contains(known, key))
                           fail(R"(unknown key "{}"; did you mean "{}"?)", key, nearest(key, known));
                       if (key == "points") group.points = points_in(value);
                       if (key == "tests") group.patterns = split_words(text_of(value));
                       if (key == "needs") group.needs = split_words(text_of(value));
                       if (key == "by_test" && !value.is_boolean()) fail("by_test is true or false");
                       if (key == "by_test" && value.value_or(false)) group.scoring = TestGroup::sum;
                   });
    problem.groups.push_back(group);
}

void read_score(Problem& problem, const std::string& name, const toml::node& node) {
    problem.promises.push_back(
        {.name = name, .expectations = {{.score = std::pair(points_in(node), points_in(node))}}});
}

Problem with_sound_groups(Problem problem) {
    for (auto group = problem.groups.begin(); group != problem.groups.end(); ++group) {
        for (const std::string& name : group->needs) {
            if (std::ranges::count(problem.groups.begin(), group, name, &TestGroup::name) > 0) continue;
            fail("{}: the group {} needs \"{}\", which is no earlier group", shown(problem.folder), group->name, name);
        }
    }
    return problem;
}

Problem with_settings_file(Problem problem) {
    const Path path = problem.settings_file();
    const std::string file = shown(path);
    for_each_entry(read_toml(path), file, [&](const std::string& key, const toml::node& node) {
        if (key == "title" || key == "url") {
            (key == "title" ? problem.title : problem.url) = text_of(node);
        } else if (key == "generate") {
            if (!node.is_table()) fail("generate must be a table: [generate], then lines of name = \"arguments\"");
            for_each_entry(*node.as_table(), file, [&](auto& name, auto& call) { read_recipe(problem, name, call); });
        } else if (is_one_of(key, {"groups", "scores"}) && node.is_table()) {
            for_each_entry(*node.as_table(), file, [&](auto& name, auto& value) {
                (key == "groups" ? read_group : read_score)(problem, name, value);
            });
        } else {
            problem.settings.push_back(assignment_in(path, node.source().begin.line, key,
                                                     node.is_table() ? "" : text_of(node),
                                                     {"title", "url", "generate", "groups", "scores"}));
        }
    });
    return with_sound_groups(problem);
}

}  // namespace

std::optional<Path> find_kit(const Path& start) {
    for (Path folder = absolute_path(start);; folder = folder.parent_path()) {
        if (is_folder(folder / "problems")) return folder;
        if (folder == folder.parent_path()) return std::nullopt;
    }
}

Path current_kit() {
    if (const auto kit = find_kit(".")) return *kit;
    fail("no problems/ folder in {} or above it; `judge new ID` starts a kit", current_folder().string());
}

Words problem_ids(const Path& kit) {
    Words ids;
    for (const Path entry : fs::directory_iterator(kit / "problems")) {
        const std::string name = entry.filename();
        if (is_folder(entry) && !name.starts_with('.')) ids.push_back(name);
    }
    std::ranges::sort(ids, natural_less);
    return ids;
}

Problem kit_problem(const Path& kit, const std::string& id) {
    return {.id = id, .folder = kit / "problems" / id, .kit = kit};
}

Problem load_problem(const Path& kit, const std::string& id) {
    const Problem problem = kit_problem(kit, id);
    if (is_package(problem.folder)) return *problem_in(problem.folder);
    if (!id.empty() && is_folder(problem.folder)) return with_settings_file(problem);
    const Words ids = problem_ids(kit);
    fail("no problem \"{}\" in {}{}", id, shown(kit / "problems"),
         ids.empty() ? "" : fmt::format("; did you mean \"{}\"?", nearest(id, ids)));
}

bool is_package(const Path& folder) {
    return !is_file(folder / "problem.toml") && (is_file(folder / "problem.xml") || is_file(folder / "problem.yaml"));
}

std::optional<Problem> problem_in(const Path& folder) {
    const Problem problem{.id = folder.filename(), .folder = folder};
    if (is_file(problem.settings_file())) return with_settings_file(problem);
    if (!is_package(folder)) return std::nullopt;
    return with_sound_groups(is_file(folder / "problem.xml") ? read_polygon_package(folder)
                                                             : read_kattis_package(folder));
}

Path own_solution(const Problem& problem) {
    if (const auto source = find_source(problem.folder, "solution")) return *source;
    fail("{}: no such file", shown(problem.folder / "solution.cpp"));
}

bool Expectation::covers(const Test& test) const {
    const auto fits = [&](const std::string& name) { return matches(tests, name); };
    return tests.empty() || fits(test.name) || std::ranges::any_of(test.other_names, fits);
}

std::string Promise::in_words() const {
    Words names;
    for (const Verdict verdict : verdicts) names.emplace_back(name_of(verdict));
    return is_partial ? "partial" : !label.empty() ? label : names.empty() ? "as stated" : joined(names, "|");
}

std::vector<Promise> promises_of(const Problem& problem) {
    if (problem.is_package) return problem.promises;
    const Path own = own_solution(problem), home = problem.solutions();
    std::vector<Promise> promises = {{.source = own, .name = own.filename()}};
    const bool has_others = problem.is_in_kit() && is_folder(home);
    if (has_others) require_known_folders(home);
    for (const auto& [folder, verdict] : PROMISE_FOLDERS) {
        if (!has_others || !is_folder(home / folder)) continue;
        Paths files(fs::recursive_directory_iterator(home / folder), {});
        std::ranges::sort(files, natural_less, [](const Path& file) { return file.string(); });
        std::erase_if(files, [](const Path& file) { return !is_solution(file); });
        const bool is_partial = verdict == Verdict::unjudged;
        for (const Path& file : files) {
            promises.push_back({.source = file,
                                .name = file.lexically_relative(home),
                                .verdicts = std::vector(is_partial ? 0 : 1, verdict),
                                .is_partial = is_partial});
        }
    }
    for (const Promise& scored : problem.promises) {
        const auto found = std::ranges::find(promises, scored.name, &Promise::name);
        if (found == promises.end())
            fail("{}: [scores] names {}, which is not in {}", shown(problem.settings_file()), scored.name, shown(home));
        found->expectations = scored.expectations;
    }
    return promises;
}

std::vector<LeftOut> solutions_left_out(const Problem& problem) {
    if (problem.is_package) return problem.skipped;
    std::vector<LeftOut> left_out;
    for (const Path& other : namesakes_of(own_solution(problem)))
        left_out.push_back({other, "is a second solution; put it in solutions/"});
    std::error_code absent;
    for (const Path file : fs::recursive_directory_iterator(problem.is_in_kit() ? problem.solutions() : "", absent)) {
        const bool is_header = is_one_of(file.extension().string(), {".h", ".hpp", ".hh", ".inc", ".tcc"});
        if (looks_like_source(file) && !is_header && !is_solution(file))
            left_out.push_back({file, "is in no known language"});
    }
    return left_out;
}

std::string toml_string(const std::string& text) {
    std::ostringstream quoted;
    const toml::value<std::string> value(text);
    quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

}  // namespace judge
