// The Kattis problem package format: https://www.kattis.com/problem-package-format/
#include <cmath>

#include "problem/package.hpp"
#include "problem/yaml.hpp"

namespace judge {
namespace {

// The keys of a folder's testdata.yaml or test_group.yaml, with those that it inherits.
using GroupKeys = std::map<std::string, Yaml>;

Paths entries_of(const Path& folder) {
    Paths entries;
    std::error_code absent;
    for (const Path entry : fs::directory_iterator(folder, absent)) {
        if (!contains(".-", entry.filename().string().substr(0, 1)) && entry.filename() != "__pycache__")
            entries.push_back(entry);
    }
    std::ranges::sort(entries);
    return entries;
}

Comparison comparison_for(const Words& flags, const Yaml& origin) {
    Comparison comparison{.ignore_case = !contains(flags, "case_sensitive")};
    for (size_t i = 0; i < flags.size(); ++i) {
        const std::string& flag = flags[i];
        if (flag == "space_change_sensitive") comparison.layout = Layout::exact;
        if (flag.ends_with("_sensitive")) continue;
        if (!is_one_of(flag, {"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"}) ||
            ++i == flags.size()) {
            origin.fail(fmt::format("the default validator does not take \"{}\" like this", flag));
        }
        if (!contains(flag, "relative")) comparison.abs_tolerance = origin.number_in(flags[i]);
        if (!contains(flag, "absolute")) comparison.rel_tolerance = origin.number_in(flags[i]);
    }
    return comparison;
}

// The format has four verdicts.
std::vector<Verdict> verdicts_for(const Words& names, const Yaml& origin) {
    using enum Verdict;
    const std::map<std::string, std::vector<Verdict>> meanings = {
        {"AC", {AC}}, {"WA", {WA, PE}}, {"TLE", {TLE}}, {"RTE", {RE, MLE, OLE}}};
    std::vector<Verdict> verdicts;
    for (const std::string& name : names) {
        if (!meanings.contains(name)) origin.fail(fmt::format("\"{}\" is not AC, WA, TLE or RTE", name));
        append(verdicts, meanings.at(name));
    }
    return verdicts;
}

class KattisReader {
public:
    explicit KattisReader(const Path& folder)
        : folder_(folder),
          yaml_(Yaml::read(folder / "problem.yaml")),
          problem_{.id = folder.filename(), .folder = folder, .is_package = true} {
        const std::string version = yaml_["problem_format_version"].text("legacy");
        is_legacy_ = version.starts_with("legacy");
        if (!is_legacy_ && !version.starts_with("2023-07") && !version.starts_with("2025-09")) {
            yaml_["problem_format_version"].fail("this version of the format is not supported");
        }
        type_ = yaml_["type"].words();
        append(type_, yaml_["validation"].words());
    }

    Problem read() {
        for (const char* type : {"multi-pass", "submit-answer"}) {
            if (contains(type_, type)) yaml_["type"].fail(fmt::format("{} problems are not supported", type));
        }
        if (!entries_of(folder_ / "include").empty())
            fail("{}: code that is included in submissions is not supported", shown(folder_ / "include"));
        if (is_taken(folder_ / "static_validator"))
            problem_.skipped.push_back({folder_ / "static_validator", "is not supported"});
        const Yaml name = yaml_["name"];
        problem_.title = !name.is_map()                         ? name.text()
                         : name["en"] || name.entries().empty() ? name["en"].text()
                                                                : name.entries()[0].second.text();
        read_constants();
        read_limits();
        read_validators();
        read_data();
        read_submissions();
        return problem_;
    }

private:
    bool is_scoring() const { return contains(type_, "scoring"); }

    void read_constants() {
        std::map<std::string, std::string>& constants = problem_.base.toolchain.constants;
        for (const auto& [name, value] : yaml_["constants"].entries()) {
            constants["{{" + name + "}}"] = constants["{{" + name + ".value}}"] =
                (value.is_map() ? value["value"] : value).text();
            for (const auto& [variant, text] : value.is_map() ? value.entries() : decltype(value.entries()){})
                constants["{{" + name + '.' + variant + "}}"] = text.text();
        }
    }

    void read_limits() {
        const Yaml limits = yaml_["limits"];
        assign(problem_, "memory_limit", limits["memory"].text("2048"), limits["memory"].place());
        if (limits["output"]) assign(problem_, "output_limit", limits["output"].text(), limits["output"].place());
        problem_.base.toolchain.time_limit = problem_.base.running.least_helper_time = std::chrono::seconds(60);
        if (limits["time_limit"])
            return assign(problem_, "time_limit", limits["time_limit"].text() + 's', limits["time_limit"].place());
        if (const Path stated = folder_ / ".timelimit"; is_file(stated)) {
            return assign(problem_, "time_limit", std::string(trimmed(open_as_text(stated).text())) + 's',
                          shown(stated) + ":1");
        }
        const Yaml factor = is_legacy_ ? limits["time_multiplier"] : limits["time_multipliers"]["ac_to_time_limit"];
        problem_.time_rule = {.factor = factor.number(is_legacy_ ? 5 : 2), .step = limits["time_resolution"].number(1)};
        if (!(problem_.time_rule->factor > 0 && problem_.time_rule->step >= 0.001))
            limits.fail("a time multiplier and resolution must be above 0");
    }

    void read_validators() {
        for (const char* name : {"input_validators", "input_format_validators"}) {
            for (const Path& program : entries_of(folder_ / name)) {
                const std::string obstacle = obstacle_to(inside_package(folder_, program));
                if (obstacle.empty()) problem_.base.makers.more_validators.push_back(program);
                if (!obstacle.empty()) problem_.skipped.push_back({program, "is skipped: " + obstacle});
            }
        }
        Paths programs = entries_of(folder_ / "output_validators");
        if (const Paths inside = entries_of(folder_ / "output_validator"); !inside.empty()) {
            programs = {inside.size() == 1 && is_folder(inside[0]) ? inside[0] : folder_ / "output_validator"};
        }
        if (programs.size() > 1)
            std::erase_if(programs, [](const Path& path) {
                return is_one_of(path.extension().string(), {".h", ".hpp", ".bin", ".md"});
            });
        has_checker_ =
            contains(type_, "custom") || contains(type_, "interactive") || (!is_legacy_ && !programs.empty());
        flags_ = yaml_["validator_flags"].words();
        assign(problem_, "protocol", "kattis", yaml_.place());
        if (!has_checker_) return;
        if (programs.size() != 1)
            fail("{}: exactly one output validator is supported, and there are {}", shown(folder_), programs.size());
        if (const std::string obstacle = obstacle_to(programs[0]); !obstacle.empty())
            fail("{}: {}", shown(programs[0]), obstacle);
        assign(problem_, contains(type_, "interactive") ? "interactor" : "checker",
               inside_package(folder_, programs[0]), yaml_.place());
    }

    // ---- Tests ----

    GroupKeys keys_with(GroupKeys keys, const Path& file) const {
        for (const auto& [key, value] : Yaml::read(file, problem_.base.toolchain.constants).entries())
            keys[replaced(key, "_validator_flags", "_validator_args")] = value;
        return keys;
    }

    GroupKeys keys_in(const Path& folder, GroupKeys inherited) const {
        for (const char* own : {"max_score", "score_aggregation", "require_pass"}) inherited.erase(own);
        return keys_with(keys_with(std::move(inherited), folder / "testdata.yaml"), folder / "test_group.yaml");
    }

    Words output_flags(GroupKeys& keys) const {
        const Yaml& given = keys["output_validator_args"];
        Words flags = flags_;
        append(flags, (given.is_map() ? given["flags"] : given).words());
        return flags;
    }

    // Returns its name. A test that several groups link to is listed once.
    std::string add_test(const Path& input, const GroupKeys& inherited) {
        const auto beside = [&](const char* extension) { return input.with_extension(extension); };
        GroupKeys keys = keys_with(inherited, beside(".yaml"));
        if (!is_file(input)) fail("{}: no such file; is it a broken link?", shown(input));
        if (!is_file(beside(".ans"))) fail("{}: no such file; is the package cut short?", shown(beside(".ans")));
        if (is_folder(beside(".files")) || !keys["args"].words().empty())
            fail("{}: tests with files or arguments of their own are not supported", shown(input));
        Test test{.name = beside("").lexically_relative(folder_ / "data"),
                  .input = inside_package(folder_, input),
                  .answer = inside_package(folder_, beside(".ans"))};
        const Words flags = output_flags(keys);
        if (flags != common_flags_ && !has_checker_)
            test.comparison = comparison_for(flags, keys["output_validator_args"]);
        if (has_checker_) test.referee_arguments = flags;
        const Yaml& given = keys["input_validator_args"];
        if (!given.is_map()) test.validator_arguments[""] = given.words();
        for (const auto& [name, words] : given.is_map() ? given.entries() : decltype(given.entries()){}) {
            test.validator_arguments[given["flags"] ? given["name"].text() : name] =
                (given["flags"] ? given["flags"] : words).words();
        }
        const auto [known, is_new] =
            names_.try_emplace({real_path(test.input), real_path(test.answer), shell_line(flags)}, test.name);
        (is_new ? problem_.tests : problem_.repeated_tests).push_back(test);
        return known->second;
    }

    bool enters(const Path& folder) const {
        const Path real = real_path(inside_package(folder_, folder));
        for (Path above = folder.parent_path(); above != folder_; above = above.parent_path()) {
            if (real_path(above) == real) return false;  // A link back up.
        }
        return true;
    }

    static bool is_input(const Path& entry) { return entry.extension() == ".in" && !is_folder(entry); }

    void add_tests_below(const Path& folder, const GroupKeys& keys, std::vector<TestGroup::Member>& members,
                         double worth) {
        for (const Path& entry : entries_of(folder)) {
            if (is_input(entry)) members.push_back({.test = add_test(entry, keys), .worth = worth});
            if (!is_folder(entry) || entry.extension() == ".files" || !enters(entry)) continue;
            GroupKeys inner = keys_in(entry, keys);
            add_tests_below(entry, inner, members, inner["accept_score"].number(worth));
        }
    }

    std::string group_name(const Path& folder) const { return folder.lexically_relative(folder_ / "data"); }

    // With testdata.yaml, a folder is a group unless it adds up the folders in it.
    void add_old_groups(const Path& folder, GroupKeys keys, Words needs) {
        const Words flags = keys["grader_flags"].words();
        if (keys["grading"].text("default") != "default") keys["grading"].fail("a custom grader is not supported");
        if (keys["reject_score"].number(0) != 0)
            keys["reject_score"].fail("a score for rejected tests is not supported");
        TestGroup group{.name = group_name(folder),
                        .scoring = TestGroup::sum,
                        .ends_at_failure = keys["on_reject"].text("break") == "break",
                        .needs = needs};
        for (const std::string& flag : flags) {
            const std::map<std::string, TestGroup::Scoring> modes = {{"sum", TestGroup::sum},
                                                                     {"min", TestGroup::lowest},
                                                                     {"avg", TestGroup::mean},
                                                                     {"max", TestGroup::highest}};
            if (modes.contains(flag)) group.scoring = modes.at(flag);
        }
        const Paths entries = entries_of(folder);
        const bool has_folders = std::ranges::any_of(entries, is_folder),
                   has_tests = std::ranges::any_of(entries, is_input);
        if (has_folders && group.scoring != TestGroup::lowest && (has_tests || group.scoring != TestGroup::sum)) {
            fail("{}: this way of scoring nested groups is not supported", shown(folder));
        }
        if (has_folders && group.scoring == TestGroup::sum) {
            for (const Path& entry : entries) {
                const size_t before = problem_.groups.size();
                if (is_folder(entry) && enters(entry)) add_old_groups(entry, keys_in(entry, keys), needs);
                for (size_t i = before; group.ends_at_failure && i < problem_.groups.size(); ++i)
                    needs.push_back(problem_.groups[i].name);
            }
            return;
        }
        add_tests_below(folder, keys, group.members, keys["accept_score"].number(1));
        if (group.members.empty()) return;
        const Words range = keys["range"].words();
        const double top = range.size() == 2 ? keys["range"].number_in(range[1]) : INFINITY;
        group.points = contains(type_, "score") ? top : full_score(group);
        problem_.groups.push_back(group);
    }

    void add_new_groups(const Path& folder, GroupKeys keys, Words needs, bool is_secret) {
        append(needs, keys["require_pass"].words());
        const std::string scoring = keys["score_aggregation"].text(is_secret ? "sum" : "pass-fail"),
                          most = keys["max_score"].text(is_secret ? "100" : "unbounded");
        if (!is_one_of(scoring, {"pass-fail", "sum", "min"}))
            keys["score_aggregation"].fail("expected pass-fail, sum or min");
        const Paths entries = entries_of(folder);
        if (is_secret && scoring != "pass-fail" &&
            std::ranges::any_of(entries, [](auto& entry) { return is_file(entry / "test_group.yaml"); })) {
            if (scoring != "sum") keys["score_aggregation"].fail("this way of scoring groups is not supported");
            for (const Path& entry : entries) {
                if (is_input(entry)) fail("{}: a test cannot stand beside groups", shown(entry));
                if (is_folder(entry) && enters(entry)) add_new_groups(entry, keys_in(entry, keys), needs, false);
            }
            return;
        }
        TestGroup group{.name = group_name(folder),
                        .scoring = scoring == "sum" ? TestGroup::sum : TestGroup::lowest,
                        .points = most == "unbounded" ? INFINITY : keys["max_score"].number_in(most),
                        .needs = needs};
        add_tests_below(folder, keys, group.members, 0);
        for (TestGroup::Member& member : group.members)
            member.worth = group.points / (scoring == "sum" ? static_cast<double>(group.members.size()) : 1);
        if (!group.members.empty()) problem_.groups.push_back(group);
    }

    void read_data() {
        const Path data = folder_ / "data", sample = data / "sample", secret = data / "secret";
        GroupKeys root = keys_in(data, {}), sample_keys = keys_in(sample, root), secret_keys = keys_in(secret, root);
        common_flags_ = output_flags(secret_keys);
        if (has_checker_) problem_.base.referees.arguments = common_flags_;
        if (!has_checker_) problem_.base.comparison = comparison_for(common_flags_, yaml_["validator_flags"]);
        if (yaml_["grading"]["objective"].text("max") != "max")
            yaml_["grading"].fail("scores to be minimised are not supported");
        if (root["grading"].text("default") != "default") root["grading"].fail("a custom grader is not supported");

        const bool is_old = is_legacy_ || is_file(data / "testdata.yaml") || is_file(secret / "testdata.yaml");
        const bool ignores_sample = !is_old || contains(root["grader_flags"].words(), "ignore_sample");
        TestGroup samples{.name = "sample", .scoring = TestGroup::sum};
        if (is_scoring() && !ignores_sample) {
            add_old_groups(sample, sample_keys, {});
        } else {
            add_tests_below(sample, sample_keys, samples.members, 0);
            for (TestGroup::Member& member : samples.members) member.worth = 0;
            if (is_scoring() && !samples.members.empty()) problem_.groups.push_back(samples);
        }
        const bool needs_sample =
            !ignores_sample && !problem_.groups.empty() && root["on_reject"].text("break") == "break";
        if (!is_scoring()) add_tests_below(secret, secret_keys, samples.members, 0);
        if (is_scoring() && is_old) add_old_groups(secret, secret_keys, needs_sample ? Words{"sample"} : Words{});
        if (is_scoring() && !is_old) add_new_groups(secret, secret_keys, {}, true);
    }

    // ---- Submissions ----

    static void add_expectations(Promise& promise, const Yaml& rules, Expectation expectation) {
        if (rules["permitted"]) expectation.permitted = verdicts_for(rules["permitted"].words(), rules["permitted"]);
        if (rules["required"]) expectation.required = verdicts_for(rules["required"].words(), rules["required"]);
        if (const Words score = rules["score"].words(); !score.empty())
            expectation.score = {rules["score"].number_in(score[0]), rules["score"].number_in(score.back())};
        if (rules["use_for_time_limit"])
            promise.sets_time_limit = is_one_of(rules["use_for_time_limit"].text(), {"lower", "true"});
        promise.expectations.push_back(expectation);
        for (const auto& [key, inner] : rules.entries()) {
            if (inner.is_map() && key != "authors") add_expectations(promise, inner, {.tests = key});
        }
    }

    // Nothing for a folder that promises nothing.
    std::optional<Promise> promise_of(const Path& program, const Yaml& all_rules) const {
        // By folder: the verdicts of the first failure in the legacy format, and those permitted and required since.
        const std::map<std::string, std::array<Words, 3>> usual = {
            {"accepted", {{{"AC"}, {"AC"}, {}}}},
            {"wrong_answer", {{{"WA"}, {"AC", "WA"}, {"WA"}}}},
            {"time_limit_exceeded", {{{"TLE"}, {"AC", "TLE"}, {"TLE"}}}},
            {"run_time_error", {{{"RTE"}, {"AC", "RTE"}, {"RTE"}}}},
            {"rejected", {{{"WA", "TLE", "RTE"}, {}, {"WA", "TLE", "RTE"}}}},
            {"brute_force", {{{"TLE", "RTE"}, {"AC", "TLE", "RTE"}, {"TLE", "RTE"}}}}};
        const std::string kind = program.parent_path().filename();
        Promise promise{.source = program,
                        .name = kind + '/' + program.filename().string(),
                        .verdicts = {},
                        .is_partial = kind == "partially_accepted",
                        .sets_time_limit = kind == "accepted"};
        Expectation own;
        if (usual.contains(kind)) {
            const auto& [first, permitted, required] = usual.at(kind);
            promise.label = replaced(joined(first, "|"), "RTE", "RE");
            if (is_legacy_ || (kind == "accepted" && !all_rules[kind])) promise.verdicts = verdicts_for(first, {});
            own = {.permitted = verdicts_for(permitted, {}), .required = verdicts_for(required, {})};
        }
        if (!is_legacy_ && (all_rules[kind] || (usual.contains(kind) && promise.verdicts.empty())))
            add_expectations(promise, all_rules[kind], own);
        for (const auto& [pattern, rules] : all_rules.entries()) {
            if (pattern != kind && matches(pattern, promise.name)) add_expectations(promise, rules, {});
        }
        return usual.contains(kind) || promise.is_partial || !promise.expectations.empty() ? std::optional(promise)
                                                                                           : std::nullopt;
    }

    void read_submissions() {
        const Yaml rules = is_legacy_ ? Yaml() : Yaml::read(folder_ / "submissions/submissions.yaml");
        for (const Path& kind : entries_of(folder_ / "submissions")) {
            for (const Path& program : entries_of(kind)) {
                const std::optional<Promise> promise = promise_of(inside_package(folder_, program), rules);
                const std::string obstacle = promise ? obstacle_to(program) : "its folder promises nothing";
                if (obstacle.empty()) problem_.promises.push_back(*promise);
                if (!obstacle.empty()) problem_.skipped.push_back({program, "is skipped: " + obstacle});
            }
        }
        const auto is_accepted = [](const Promise& promise) { return promise.name.starts_with("accepted/"); };
        const auto is_quick = [&](const Promise& promise) {
            return is_accepted(promise) && is_one_of(promise.source.extension().string(), {".cpp", ".cc"});
        };
        auto reference = std::ranges::find_if(problem_.promises, is_quick);
        if (reference == problem_.promises.end()) reference = std::ranges::find_if(problem_.promises, is_accepted);
        if (reference != problem_.promises.end()) problem_.base.makers.reference = reference->source;
    }

    Path folder_;
    Yaml yaml_;
    Problem problem_;
    bool is_legacy_ = true, has_checker_ = false;
    Words type_;                  // The words of `type` and of `validation`.
    Words flags_, common_flags_;  // For the output validator: the problem's, and with those the secret data's.
    std::map<std::tuple<Path, Path, std::string>, std::string> names_;
};

}  // namespace

Problem read_kattis_package(const Path& folder) { return KattisReader(folder).read(); }

}  // namespace judge
