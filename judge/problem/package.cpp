#include "problem/package.hpp"

#include "problem/language.hpp"
#include "process/runner.hpp"

namespace judge {

Path inside_package(const Path& folder, const Path& path) {
    Path whole = absolute_path(folder / path);
    if (!real_path(whole).lies_in(real_path(folder)))
        fail("{}: this path leads out of the package", (Path(shown(folder)) / path).string());
    return whole;
}

void assign(Problem& problem, std::string_view key, const std::string& text, const std::string& origin) {
    const Assignment assignment{.setting = &*std::ranges::find(settings_table(), key, &Setting::key),
                                .value = {.text = text, .base = problem.folder},
                                .origin = origin};
    settings_from({assignment});
    problem.settings.push_back(assignment);
}

std::string obstacle_to(const Path& program, const std::string& entrypoint) try {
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

}  // namespace judge
