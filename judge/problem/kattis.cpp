// A Kattis package's problem.yaml, limits and validators.
#include "problem/kattis.hpp"

#include <cmath>

namespace judge {
namespace {

// The value of a line such as timelimit='6'.
std::optional<std::string> value_in_ini(const Path& file, std::string_view key) {
    const std::string text = is_file(file) ? read_settings_text(file) : "";
    for (const std::string_view line : split(text, '\n')) {
        const size_t equals = line.find('=');
        if (equals == std::string_view::npos || trimmed(line.substr(0, equals)) != key) continue;
        const std::string value(line.substr(equals + 1, line.find_first_of(";#") - equals - 1));
        return std::string(trimmed(replaced(value, Replacements{{"'", ""}, {"\"", ""}})));
    }
    return std::nullopt;
}

class KattisReader {
public:
    explicit KattisReader(const Path& folder) : folder_(folder) {
        problem_ = {.id = folder.filename(), .folder = folder, .is_package = true};
        yaml_ = Yaml::read(folder / "problem.yaml");
        const std::string version = yaml_["problem_format_version"].text("legacy");
        package_.is_legacy = version.starts_with("legacy");
        if (!package_.is_legacy && !version.starts_with("2023-07") && !version.starts_with("2025-09")) {
            yaml_["problem_format_version"].fail("this version of the format is not supported");
        }
        package_.type = yaml_["type"].words();
        append(package_.type, yaml_["validation"].words());
        package_.is_scoring = contains(package_.type, "scoring");
    }

    Problem read() {
        for (const char* type : {"multi-pass", "submit-answer"}) {
            if (contains(package_.type, type)) yaml_["type"].fail(fmt::format("{} problems are not supported", type));
        }
        if (!package_entries(folder_ / "include").empty())
            fail("{}: code that is included in submissions is not supported", shown(folder_ / "include"));
        if (is_taken(folder_ / "static_validator"))
            problem_.skipped.push_back({folder_ / "static_validator", "is not supported"});
        const Yaml name = yaml_["name"];
        problem_.title = !name.is_map()                         ? name.text()
                         : name["en"] || name.entries().empty() ? name["en"].text()
                                                                : name.entries()[0].second.text();
        problem_.base.toolchain.default_standard = "gnu++23";  // As problemtools has it.
        read_constants();
        read_limits();
        read_validators();
        read_kattis_data(package_);
        read_kattis_submissions(package_);
        return problem_;
    }

private:
    void read_constants() {
        for (const auto& [name, value] : yaml_["constants"].entries()) {
            const std::string plain = (value.is_map() ? value["value"] : value).text();
            append(package_.constants, {{"{{" + name + "}}", plain}, {"{{" + name + ".value}}", plain}});
            for (const auto& [variant, text] : value.is_map() ? value.entries() : decltype(value.entries()){})
                package_.constants.emplace_back("{{" + name + '.' + variant + "}}", text.text());
        }
    }

    void read_limits() {
        const Yaml limits = yaml_["limits"];
        assign(problem_, "memory_limit", limits["memory"].text("2048"), limits["memory"].place());
        if (limits["output"]) assign(problem_, "output_limit", limits["output"].text(), limits["output"].place());
        const auto at_least_a_minute = [&](const char* key) {
            return std::chrono::seconds(std::llround(std::clamp(limits[key].number(60), 60.0, 3600.0)));
        };
        problem_.base.toolchain.time_limit = at_least_a_minute("compilation_time");
        problem_.base.running.least_helper_time = at_least_a_minute("validation_time");
        const Path ini = folder_ / "domjudge-problem.ini";
        for (const char* key : {"special_compare", "special_run", "special_compare_args"}) {
            if (!value_in_ini(ini, key).value_or("").empty())
                problem_.skipped.push_back({ini, fmt::format("has {}, which is not read", key)});
        }
        if (limits["time_limit"])
            return assign(problem_, "time_limit", limits["time_limit"].text() + 's', limits["time_limit"].place());
        if (const Path stated = folder_ / ".timelimit"; is_file(stated)) {
            return assign(problem_, "time_limit", std::string(trimmed(open_as_text(stated).text())) + 's',
                          shown(stated) + ":1");
        }
        if (const std::optional<std::string> stated = value_in_ini(ini, "timelimit"))
            return assign(problem_, "time_limit", *stated + 's', shown(ini));
        const Yaml factor =
            package_.is_legacy ? limits["time_multiplier"] : limits["time_multipliers"]["ac_to_time_limit"];
        problem_.time_rule = {.factor = factor.number(package_.is_legacy ? 5 : 2),
                              .step = limits["time_resolution"].number(1)};
        if (!(problem_.time_rule->factor > 0 && problem_.time_rule->step >= 0.001))
            limits.fail("a time multiplier and resolution must be above 0");
    }

    void read_validators() {
        for (const char* name : {"input_validators", "input_format_validators"}) {
            for (const Path& program : package_entries(folder_ / name)) {
                const std::string obstacle = obstacle_to(inside_package(folder_, program));
                if (obstacle.empty()) problem_.base.makers.more_validators.push_back(program);
                if (!obstacle.empty()) problem_.skipped.push_back({program, "is skipped: " + obstacle});
                package_.skips_validators |= !obstacle.empty();
                problem_.base.toolchain.package_programs[program].constants = package_.constants;
            }
        }
        problem_.base.makers.validators_must_say_42 = true;
        Paths programs = package_entries(folder_ / "output_validators");
        if (const Paths inside = package_entries(folder_ / "output_validator"); !inside.empty()) {
            programs = {inside.size() == 1 && is_folder(inside[0]) ? inside[0] : folder_ / "output_validator"};
        }
        if (programs.size() > 1)
            std::erase_if(programs, [](const Path& path) {
                return is_one_of(path.extension().string(), {".h", ".hpp", ".bin", ".md"});
            });
        package_.has_checker = contains(package_.type, "custom") || contains(package_.type, "interactive") ||
                               (!package_.is_legacy && !programs.empty());
        assign(problem_, "protocol", "kattis", yaml_.place());
        if (!package_.has_checker) {
            for (const Path& unused : programs)
                problem_.skipped.push_back({unused, "is not used without `validation: custom`"});
            return;
        }
        if (programs.size() != 1)
            fail("{}: exactly one output validator is supported, and there are {}", shown(folder_), programs.size());
        if (const std::string obstacle = obstacle_to(programs[0]); !obstacle.empty())
            fail("{}: {}", shown(programs[0]), obstacle);
        problem_.base.toolchain.package_programs[programs[0]].constants = package_.constants;
        assign(problem_, contains(package_.type, "interactive") ? "interactor" : "checker",
               inside_package(folder_, programs[0]), yaml_.place());
    }

    Path folder_;
    KattisPackage package_;
    Yaml& yaml_ = package_.yaml;
    Problem& problem_ = package_.problem;
};

}  // namespace

Paths package_entries(const Path& folder) {
    Paths entries;
    std::error_code absent;
    for (const Path entry : fs::directory_iterator(folder, absent)) {
        if (!contains(".-", entry.filename().string().substr(0, 1)) && entry.filename() != "__pycache__")
            entries.push_back(entry);
    }
    std::ranges::sort(entries);
    return entries;
}

Problem read_kattis_package(const Path& folder) { return KattisReader(folder).read(); }

}  // namespace judge
