// What is the same for the packages of Kattis, Polygon and Hydro.
#include "core/process/runner.hpp"
#include "core/settings/toml.hpp"
#include "problem/formats/problem.hpp"

namespace judge {

Problem read_package(const ProblemPlace& place, const Path& source) {
    const Path& folder = place.folder;
    Notes notes;
    if (place.tests.empty()) ignore_settings_in(folder, notes);
    Problem problem = is_file(folder / "problem.xml") ? read_polygon_package(folder)
                      : is_hydro_package(folder) || !is_file(folder / "problem.yaml")
                          ? read_hydro_package(folder, place.tests)
                          : read_kattis_package(folder);
    problem.data.notes.add(notes);
    problem.rules = {
        .fixed_keys = {"compare", "ignore_case", "interactor", "interactive", "protocol", "input_file", "output_file",
                       "output_limit", "debug"},
        .fixes_comparison = true,
        .has_other_peoples_programs = true,
        .is_checked_despite_faults = true,
        .cannot_generate = shown(folder) + ": its main solution cannot be run here, and has to give the answers"};
    problem.settings_source = folder;
    problem.spare_references = accepted_among(problem.promises);
    problem.data.looked_in = shown(folder);
    if (source.empty()) return problem;

    // A user's own helpers and new tests lie beside their source, or else in the current folder.
    problem.helpers = loose_problem(source.parent_path(), source, false).helpers;
    const Path home = source.lies_in(folder) ? current_folder() : source.parent_path();
    if (home.lies_in(folder)) return problem;
    const std::string prefix = fmt::format("{}-{}-", source.stem().string(), problem.id);
    problem.finding_prefix = home / prefix;
    Paths findings;
    for (const Path file : fs::directory_iterator(home)) {
        const std::string name = file.filename();
        if (name.ends_with(".in") && (name.starts_with(prefix + "stress-") || name.starts_with(prefix + "slowest")))
            findings.push_back(file);
    }
    append(problem.data.tests, tests_in(findings).sorted().tests);
    return problem;
}

Path inside_package(const Path& folder, const Path& path) {
    Path whole = absolute_path(folder / path);
    if (!real_path(whole).lies_in(real_path(folder)))
        fail("{}: this path leads out of the package", (Path(shown(folder)) / path).string());
    return whole;
}

void assign(Problem& problem, std::string_view key, const std::string& text, const std::string& origin) {
    problem.settings.push_back(checked_assignment(key, {.text = text, .base = problem.folder}, origin));
}

std::string why_unrunnable(const Path& program, const std::string& entrypoint) try {
    const Path source = is_folder(program) ? sources_in(program, entrypoint)[0] : program;
    const Language* language = language_of(source);
    if (language == nullptr) return "its language is not known here";
    const std::string start = File::open(source).text(0, 60);
    if (language->is_python() && start.starts_with("#!") && contains(start.substr(0, start.find('\n')), "python2"))
        return "it is Python 2";
    const Words tool = find_program(tool_name(*language)) ? Words{} : split_words(tool_name(*language));
    return tool.empty() || find_program(tool[0]) ? "" : tool[0] + " is not installed";
} catch (const Error& error) {
    return error.what();
}

bool skip(Problem& problem, const Path& program, const std::string& reason) {
    if (!reason.empty()) problem.notes.not_run(program, "is skipped: " + reason);
    return !reason.empty();
}

}  // namespace judge
