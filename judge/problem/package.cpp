#include "problem/package.hpp"

#include "problem/language.hpp"
#include "process/runner.hpp"
#include "support/environment.hpp"

namespace judge {

fs::path inside_package(const fs::path& folder, const fs::path& path) {
    const fs::path whole = absolute_path(folder / path);
    std::error_code error;
    const fs::path real = fs::weakly_canonical(whole, error), root = fs::canonical(folder) / "";
    if (error || !real.native().starts_with(root.native()))
        fail("{}: this path leads out of the package", (fs::path(shown(folder)) / path).string());
    return whole;
}

void assign(Problem& problem, std::string_view key, const std::string& text, const std::string& origin) {
    const Assignment assignment{.setting = &*std::ranges::find(settings_table(), key, &Setting::key),
                                .value = {.text = text, .base = problem.folder},
                                .origin = origin};
    settings_from({assignment});
    problem.settings.push_back(assignment);
}

std::string obstacle_to(const fs::path& program) try {
    const fs::path source = is_folder(program) ? sources_in(program)[0] : program;
    const Language* language = language_of(source);
    if (language == nullptr) return "its language is not known here";
    const std::string start = File::open(source).text(0, 60);
    if (language->is_python() && start.starts_with("#!") && contains(start.substr(0, start.find('\n')), "python2"))
        return "it is Python 2";
    const Words tool = split_words(environment_variable(language->variable, language->tool));
    return tool.empty() || find_program(tool[0]) ? "" : tool[0] + " is not installed";
} catch (const Error& error) {
    return error.what();
}

}  // namespace judge
