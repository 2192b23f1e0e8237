#include "problem/target.hpp"

#include "problem/language.hpp"
#include "problem/scaffold.hpp"
#include "process/parallel.hpp"
#include "process/runner.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

Settings with_flags(Settings settings, const Flags& flags) {
    apply_flags(flags, settings);
    if (settings.running.jobs == 0) settings.running.jobs = usable_cores();
    return settings;
}

Settings settings_of(const Problem& problem, const Flags& flags) {
    Settings settings = problem.settings;
    const auto default_to = [&](fs::path& helper, const std::string& stem) {
        if (!helper.empty()) return;
        const fs::path found = find_helper(problem.folder(), stem);
        if (!found.empty() && !is_untouched(problem.kit, found)) helper = found;
    };
    default_to(settings.makers.generator, "gen");
    default_to(settings.makers.validator, "validate");
    default_to(settings.makers.reference, "brute");
    return with_flags(settings, flags);
}

std::optional<Problem> problem_holding(const fs::path& path) {
    const std::optional<fs::path> kit = find_kit(path);
    if (!kit) return std::nullopt;
    const fs::path relative = absolute_path(path).lexically_relative(*kit);
    const Words parts(relative.begin(), relative.end());
    const bool belongs = parts.size() >= 2 && (parts[0] == "problems" || parts[0] == "solutions") &&
                         is_file(*kit / "problems" / parts[1] / "problem.toml");
    return belongs ? std::optional(load_problem(*kit, parts[1])) : std::nullopt;
}

}  // namespace

Target resolve(const Problem& problem, const Flags& flags) {
    return {.source = own_solution(problem), .problem = problem, .settings = settings_of(problem, flags)};
}

Target resolve(const Selection& selection) {
    const fs::path path = selection.target;
    const std::optional<fs::path> kit = find_kit(".");
    const bool is_bare = !contains(selection.target, "/") && path != "." && path != "..";
    Target target;
    if (kit && is_bare &&
        (is_file(*kit / "problems" / path / "problem.toml") || (!fs::exists(path) && !language_of(path)))) {
        target.problem = load_problem(*kit, selection.target);
    } else if (is_file(path)) {
        target.source = absolute_path(path);
        if (selection.problem.empty()) target.problem = problem_holding(path);
    } else if (is_folder(path)) {
        target.problem = problem_holding(path);
        if (!target.problem) fail("{} is a folder; name a source file or a problem", selection.target);
    } else {
        fail("{}: no such file{}", selection.target, language_of(path) != nullptr ? "" : " or problem");
    }
    if (target.source.empty()) target.source = own_solution(*target.problem);
    if (!selection.problem.empty()) {
        const std::optional<fs::path> home = kit ? kit : find_kit(target.source);
        target.problem = load_problem(home ? *home : current_kit(), selection.problem);
    }
    target.settings = target.problem ? settings_of(*target.problem, selection.flags) : with_flags({}, selection.flags);
    return target;
}

Found stored_tests(const Target& target, const Paths& places) {
    if (!places.empty()) return tests_in(places);
    if (!target.problem) return tests_near(target.source);
    const fs::path folder = target.problem->testdata();
    Found found = is_folder(folder) ? tests_in({folder}) : Found{.looked_in = shown(folder)};
    found.new_test_prefix = folder / "";
    return found;
}

fs::path find_helper(const fs::path& folder, const std::string& stem) {
    if (const auto source = find_source(folder, stem)) return *source;
    for (const char* extension : {"", ".sh"}) {
        if (const auto program = find_program(folder / (stem + extension))) return *program;
    }
    return {};
}

}  // namespace judge
