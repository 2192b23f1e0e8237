#include "problem/target.hpp"

#include "problem/config.hpp"
#include "problem/cph.hpp"
#include "problem/pairing.hpp"
#include "problem/scaffold.hpp"
#include "process/parallel.hpp"
#include "process/runner.hpp"

namespace judge {
namespace {

void find_makers(Target& target) {
    const Path beside = target.source.parent_path(),
               folder = target.problem && !target.problem->is_package ? target.problem->folder : beside;
    const std::string stem = target.source.stem();
    const auto default_to = [&](Path& helper, const std::string& role) {
        for (const std::string& name : {stem + '_' + role, stem + '-' + role, role + '_' + stem}) {
            if (helper.empty() && !stem.empty()) helper = find_helper(beside, name);
        }
        if (!helper.empty() || (target.problem && target.problem->is_package && beside.empty())) return;
        helper = find_helper(folder, role);
        if (!helper.empty() && target.problem && target.problem->is_in_kit() &&
            is_untouched(target.problem->kit, helper)) {
            helper.clear();
        }
    };
    MakerSources& makers = target.settings.makers;
    // A description that is given for this run or this source outranks a generator that merely lies about.
    const auto last_given = [&](std::string_view key) {
        return std::find_if(target.assignments.rbegin(), target.assignments.rend(),
                            [&](auto& given) { return given.setting->key == key; });
    };
    const auto input = last_given("input");
    const bool is_described = !makers.description.empty() && (input->origin.empty() || input->is_personal);
    if (is_described && input->origin.empty() && !makers.generator.empty() && !last_given("generator")->origin.empty())
        makers.generator.clear();
    if (!is_described) default_to(makers.generator, "gen");
    default_to(makers.reference, "brute");
    if (target.problem && !target.problem->is_package) default_to(makers.validator, "validate");
}

bool loosens_comparison(const Assignment& given) {
    const std::string_view key = given.setting->key;
    return (key.ends_with("tolerance") || is_one_of(key, {"ignore_case", "checker"})) &&
           !is_one_of(given.value.text, {"false", ""});
}

// How outputs are judged is one decision. Where the problem makes it, no habit of the user's is mixed in.
bool yields_to(const Problem& problem, const Assignment& personal) {
    if (problem.is_package && is_one_of(personal.setting->key, {"compare", "interactor", "interactive", "protocol",
                                                                "input_file", "output_file", "output_limit", "debug"}))
        return true;
    const auto is_comparison = [](const Assignment& own) {
        return own.setting->key.ends_with("tolerance") ||
               is_one_of(own.setting->key, {"compare", "ignore_case", "checker"});
    };
    const bool has_own = std::ranges::any_of(problem.settings, is_comparison);
    return loosens_comparison(personal) && (problem.is_package || has_own);
}

void add_personal(Target& target, Assignment given) {
    given.is_personal = true;
    const std::string what = fmt::format("{} from {}", given.name(), given.origin);
    if (target.problem && yields_to(*target.problem, given))
        return target.unchecked.push_back(what + " was not used, since the problem decides that");
    const bool is_debug = given.setting->key == "debug" && given.value.text == "true";
    if (is_debug) target.unchecked.push_back(what + " relaxes the limits");
    if (target.problem && !target.problem->id.empty() && loosens_comparison(given) && given.setting->key != "checker")
        target.unchecked.push_back(what + " was used, though the problem does not state it");
    target.assignments.push_back(given);
}

Target settled(Target target, const Assignments& comment, const Assignments& flags) {
    const Path folder = target.source.empty() ? target.problem->folder : target.source.parent_path();
    Assignments personal;
    for (const Path& file : config_files(folder)) append(personal, read_config(file));
    if (!target.problem) append(personal, cph_settings(target.source));
    append(personal, comment);
    for (const Assignment& given : personal) add_personal(target, given);
    if (target.problem) append(target.assignments, target.problem->settings);
    append(target.assignments, flags);
    target.settings = settings_from(target.assignments, target.problem ? target.problem->base : Settings{});
    for (const std::string& flag : settings_from(personal).toolchain.flags) {
        if (flag.starts_with("-D")) target.settings.toolchain.personal_macros.push_back(flag);
    }
    target.settings.toolchain.is_standard_for_all = !settings_from(flags).toolchain.standard.empty();
    if (target.settings.running.jobs == 0) target.settings.running.jobs = usable_cores();
    find_makers(target);
    return target;
}

std::optional<Problem> kit_problem_holding(const Path& path) {
    const std::optional<Path> kit = find_kit(path);
    if (!kit) return std::nullopt;
    const std::string relative = absolute_path(path).lexically_relative(*kit);
    const auto pieces = split(relative, '/');
    const Words parts(pieces.begin(), pieces.end());
    const bool belongs = parts.size() >= 2 && is_one_of(parts[0], {"problems", "solutions", "testdata"}) &&
                         is_file(*kit / "problems" / parts[1] / "problem.toml");
    return belongs ? std::optional(load_problem(*kit, parts[1])) : std::nullopt;
}

std::optional<Problem> problem_holding(const Path& path) {
    if (std::optional<Problem> problem = kit_problem_holding(path)) return problem;
    const Path folder = is_folder(path) ? absolute_path(path) : absolute_path(path).parent_path();
    if (is_folder(path) || is_file(folder / "problem.toml")) return problem_in(folder);
    // Other tools use these file names too, so a source is only taken into a package that has its tests.
    const Path above = folder.parent_path();
    const Path home = above.filename() == "submissions"  ? above.parent_path()
                      : folder.filename() == "solutions" ? above
                                                         : folder;
    const bool has_tests =
        is_folder(home / "data/secret") || (is_file(home / "problem.xml") && is_folder(home / "files"));
    return has_tests && is_package(home) ? problem_in(home) : std::nullopt;
}

bool is_problem_id(const std::string& word) {
    const std::optional<Path> kit = find_kit(".");
    return kit && !Path(word).has_parent_path() && is_file(*kit / "problems" / word / "problem.toml");
}

bool is_helper(const Path& source) {
    const std::string words = replaced(lowered(source.stem()), "-", "_");
    return std::ranges::any_of(split(words, '_'), [](std::string_view word) {
        return is_one_of(word, {"gen", "generator", "brute", "validate", "validator", "valid", "check", "checker",
                                "interact", "interactor", "template", "submit"});
    });
}

Paths solutions_in(const Path& folder) {
    Paths sources;
    for (const std::string& name : Listing(folder).sources) {
        if (!is_helper(name) && is_file(folder / name)) sources.push_back(folder / name);
    }
    return sources;
}

Path last_saved_solution(const Path& folder) {
    const Paths sources = solutions_in(folder);
    if (sources.empty()) fail("there is no solution in {}; name one, as in `judge test a.cpp`", folder.string());
    return *std::ranges::max_element(sources, {},
                                     [](const Path& file) { return std::pair(time_of_saving(file), file); });
}

}  // namespace

bool is_target(const std::string& word) {
    if (is_problem_id(word) || language_of(word) != nullptr) return true;
    if (is_folder(word))
        return is_package(word) || is_file(Path(word) / "problem.toml") || word == "." || find_source(".", word);
    if (!is_file(word)) return find_source(".", word).has_value();
    if (looks_like_source(word) && !has_name_of_input(word)) return true;
    // Some file systems call every file executable. These are the marks of scripts, and of each system's programs.
    const std::string start = is_readable(word) ? File::open(word).text(0, 4) : "#!";
    return find_program(Path(".") / word) &&
           (start.starts_with("#!") || start == "\177ELF" || start.starts_with("MZ") || start == "\xCF\xFA\xED\xFE");
}

bool may_be_test(const Path& path) {
    return is_folder(path) || has_name_of_input(path) || path.extension() == ".txt" ||
           !test_named(Listing(absolute_path(path).parent_path()), path.filename()).answer.empty();
}

std::string default_target() {
    if (const std::optional<Problem> problem = kit_problem_holding(".")) return problem->id;
    return shown(last_saved_solution(current_folder()));
}

bool has_default_target() try { return !default_target().empty(); } catch (const Error&) {
    return false;
}

Problem find_problem(const std::string& name, const Path& near) {
    if (!is_problem_id(name) && is_archive(name) && is_file(name)) fail("{} is an archive; unpack it first", name);
    if (!is_problem_id(name) && is_folder(name)) {
        if (std::optional<Problem> problem = problem_holding(name)) return *problem;
    }
    const std::optional<Path> kit = find_kit(".") ? find_kit(".") : find_kit(near);
    if (!kit && is_folder(name)) fail("{} is no problem: it has no problem.toml, problem.yaml or problem.xml", name);
    return load_problem(kit ? *kit : current_kit(), name);
}

Target resolve(const Problem& problem, const Assignments& flags) { return settled({.problem = problem}, {}, flags); }

Target resolve(const Selection& selection) {
    const Path path = selection.target;
    const bool is_bare = !path.has_parent_path() && path != "." && path != "..";
    const std::optional<Path> by_stem = is_bare ? find_source(".", path) : std::nullopt;
    Target target;
    if (is_problem_id(path) || (is_bare && find_kit(".") && !by_stem && !fs::exists(path) && !language_of(path))) {
        target.problem = load_problem(current_kit(), path);
    } else if (is_file(path) || by_stem) {
        target.source = absolute_path(is_file(path) ? path : *by_stem);
        if (selection.problem.empty()) target.problem = problem_holding(target.source);
    } else if (is_folder(path)) {
        target.problem = problem_holding(path);
        if (!target.problem) fail("{} is a folder; name a source file or a problem", selection.target);
    } else {
        fail("{}: no such file{}", selection.target, language_of(path) != nullptr ? "" : " or problem");
    }
    if (target.source.empty()) {
        if (target.problem->is_package) {
            fail("{0} is a package; pass a source and `--problem {0}`, or try `judge check {0}`", selection.target);
        }
        target.source =
            target.problem->is_in_kit() ? own_solution(*target.problem) : last_saved_solution(target.problem->folder);
    }
    if (!is_file(path)) {
        const bool was_saved_last = is_folder(path) && !by_stem && !target.problem->is_in_kit();
        Paths others = was_saved_last ? solutions_in(target.problem->folder) : namesakes_of(target.source);
        std::erase(others, target.source);
        for (const Path& other : others)
            target.unchecked.push_back(fmt::format("{} was judged, and not {}", shown(target.source), shown(other)));
    }
    if (!selection.problem.empty()) target.problem = find_problem(selection.problem, target.source);
    const Assignments comment = language_of(target.source) != nullptr ? read_comment(target.source) : Assignments{};
    return settled(target, comment, selection.flags);
}

Found stored_tests(const Target& target, const Paths& places) {
    if (!places.empty()) return tests_in(places);
    if (!target.problem) return tests_near(target.source);
    const Problem& problem = *target.problem;
    if (problem.is_package) {
        Found listed{.looked_in = shown(problem.folder)};
        std::ranges::copy_if(problem.tests, std::back_inserter(listed.tests),
                             [](const Test& test) { return !test.recipe; });
        // What a stress test finds goes beside the source, unless that is the package's own.
        for (const Path& folder : {current_folder(), target.source.parent_path()}) {
            if (!folder.empty() && !folder.lies_in(problem.folder))
                listed.new_test_prefix = folder / (target.source.stem().string() + '-');
        }
        return listed;
    }
    if (!problem.is_in_kit()) {
        return tests_near(target.source.parent_path() == problem.folder ? target.source : problem.folder / "solution");
    }
    Found found =
        is_folder(problem.testdata()) ? tests_in({problem.testdata()}) : Found{.looked_in = shown(problem.testdata())};
    found.new_test_prefix = found.own_folder = problem.testdata() / "";
    // A lone input beside the solution is likely a scratch file, which should not fail the kit's check.
    const Found beside = tests_near(find_source(problem.folder, "solution").value_or(problem.folder / "solution"));
    append(found.left_out, beside.left_out);
    for (Test test : beside.tests) {
        if (std::ranges::count(found.tests, test.name, &Test::name) > 0) test.name.insert(0, problem.id + "/");
        if (test.answer.empty() && target.source.empty()) {
            found.left_out.push_back({test.input, "has no answer"});
        } else {
            found.tests.push_back(test);
        }
    }
    return found;
}

Path find_helper(const Path& folder, const std::string& stem) {
    if (const auto source = find_source(folder, stem)) return *source;
    for (const char* extension : {"", ".sh"}) {
        if (const auto program = find_program(folder / (stem + extension))) return *program;
    }
    return {};
}

}  // namespace judge
