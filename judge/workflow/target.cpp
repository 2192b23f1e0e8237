#include "workflow/target.hpp"

#include "problem/language.hpp"
#include "problem/templates.hpp"
#include "process/parallel.hpp"
#include "process/runner.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

Options with_flags(Options options, const Flags& flags) {
    apply_flags(flags, options);
    if (options.jobs == 0) options.jobs = usable_cores();
    return options;
}

Options options_of(const Problem& problem, const Flags& flags) {
    Options options = problem.options;
    const auto default_to = [&](fs::path& helper, const std::string& stem) {
        if (!helper.empty()) return;
        const fs::path found = find_helper(problem.folder(), stem);
        if (!found.empty() && !is_untouched(problem.kit, found)) helper = found;
    };
    default_to(options.generator, "gen");
    default_to(options.validator, "validate");
    default_to(options.reference, "brute");
    return with_flags(options, flags);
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

fs::path own_solution(const Problem& problem) {
    if (const auto source = find_source(problem.folder(), "solution")) return *source;
    fail("{}: no such file", shown(problem.folder() / "solution.cpp"));
}

}  // namespace

Target resolve(const Problem& problem, const Flags& flags) {
    return {own_solution(problem), problem, options_of(problem, flags)};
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
    target.options = target.problem ? options_of(*target.problem, selection.flags) : with_flags({}, selection.flags);
    return target;
}

void require_generator(const Target& target) {
    if (!target.options.generator.empty()) return;
    const fs::path folder = target.problem ? target.problem->folder() : target.source.parent_path();
    if (const fs::path bare = find_helper(folder, "gen"); !bare.empty()) {
        fail("{} is still the template; make it print this problem's inputs", shown(bare));
    }
    fail("no generator; write gen.cpp or gen.py in {}, or pass --gen", folder.string());
}

fs::path find_helper(const fs::path& folder, const std::string& stem) {
    if (const auto source = find_source(folder, stem)) return *source;
    for (const char* extension : {"", ".sh"}) {
        if (const auto program = find_program(folder / (stem + extension))) return *program;
    }
    return {};
}

}  // namespace judge
