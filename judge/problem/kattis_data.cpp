// A Kattis package's data/: its tests, and the groups in which they earn points.
#include <cmath>

#include "problem/kattis.hpp"

namespace judge {
namespace {

// The keys of a folder's testdata.yaml or test_group.yaml, with those that it inherits.
using GroupKeys = std::map<std::string, Yaml>;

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

TestGroup::Passing passing_for(const Words& grader_flags) {
    const auto is_mode = [](const std::string& flag) { return flag == "always_accept" || flag.ends_with("_error"); };
    const auto last = std::find_if(grader_flags.rbegin(), grader_flags.rend(), is_mode);
    if (last != grader_flags.rend() && *last == "always_accept") return TestGroup::always;
    return contains(grader_flags, "accept_if_any_accepted") ? TestGroup::if_any_passes : TestGroup::if_all_pass;
}

class DataReader {
public:
    explicit DataReader(KattisPackage& package) : package_(package) {}

    void read() {
        read_data();
        read_self_tests();
        if (package_.is_legacy) package_.tree = std::make_shared<VerdictTree>(tree_of(folder_ / "data", {}));
    }

private:
    GroupKeys keys_with(GroupKeys keys, const Path& file) const {
        for (const auto& [key, value] : Yaml::read(file, package_.constants).entries())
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

    Test test_of(const Path& input, GroupKeys& keys) const {
        const auto beside = [&](const char* extension) { return input.with_extension(extension); };
        Test test{.name = beside("").lexically_relative(folder_ / "data"),
                  .input = inside_package(folder_, input),
                  .answer = inside_package(folder_, beside(".ans"))};
        const Words flags = output_flags(keys);
        if (flags != common_flags_ && !package_.has_checker)
            test.comparison = comparison_for(flags, keys["output_validator_args"]);
        if (package_.has_checker) test.referee_arguments = flags;
        const Yaml& given = keys["input_validator_args"];
        if (!given.is_map()) test.validator_arguments[""] = given.words();
        for (const auto& [name, words] : given.is_map() ? given.entries() : decltype(given.entries()){}) {
            test.validator_arguments[given["flags"] ? given["name"].text() : name] =
                (given["flags"] ? given["flags"] : words).words();
        }
        return test;
    }

    // Returns its name. A test that several groups link to is listed once.
    std::string add_test(const Path& input, const GroupKeys& inherited) {
        GroupKeys keys = keys_with(inherited, input.with_extension(".yaml"));
        const Path answer = input.with_extension(".ans");
        if (!is_file(input)) fail("{}: no such file; is it a broken link?", shown(input));
        if (!is_file(answer)) fail("{}: no such file; is the package cut short?", shown(answer));
        if (is_folder(input.with_extension(".files")) || !keys["args"].words().empty())
            fail("{}: tests with files or arguments of their own are not supported", shown(input));
        const Test test = test_of(input, keys);
        const auto [known, is_new] = known_.try_emplace(
            {real_path(test.input), real_path(test.answer), shell_line(output_flags(keys))}, problem_.tests.size());
        (is_new ? problem_.tests : problem_.repeated_tests).push_back(test);
        Test& first = problem_.tests[known->second];
        if (!is_new) first.other_names.push_back(test.name);
        return names_by_input_[input] = first.name;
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
        for (const Path& entry : package_entries(folder)) {
            if (is_input(entry)) members.push_back({.test = add_test(entry, keys), .worth = worth});
            if (!is_folder(entry) || entry.extension() == ".files" || !enters(entry)) continue;
            GroupKeys inner = keys_in(entry, keys);
            add_tests_below(entry, inner, members, inner["accept_score"].number(worth));
        }
    }

    std::string group_name(const Path& folder) const { return folder.lexically_relative(folder_ / "data"); }

    // With testdata.yaml, a folder is a group unless it adds up the folders in it. Returns the groups that have
    // to pass for the folder to pass.
    Words add_old_groups(const Path& folder, GroupKeys keys, Words needs, bool is_needed = false) {
        const Words flags = keys["grader_flags"].words();
        if (keys["grading"].text("default") != "default") keys["grading"].fail("a custom grader is not supported");
        if (keys["reject_score"].number(0) != 0)
            keys["reject_score"].fail("a score for rejected tests is not supported");
        TestGroup group{.name = group_name(folder),
                        .scoring = TestGroup::sum,
                        .ends_at_failure = keys["on_reject"].text("break") == "break",
                        .passing = passing_for(flags),
                        .needs = needs};
        for (const std::string& flag : flags) {
            const std::map<std::string, TestGroup::Scoring> modes = {{"sum", TestGroup::sum},
                                                                     {"min", TestGroup::lowest},
                                                                     {"avg", TestGroup::mean},
                                                                     {"max", TestGroup::highest}};
            if (modes.contains(flag)) group.scoring = modes.at(flag);
        }
        const Paths entries = package_entries(folder);
        const bool has_folders = std::ranges::any_of(entries, is_folder),
                   has_tests = std::ranges::any_of(entries, is_input);
        if (has_folders && group.scoring != TestGroup::lowest && (has_tests || group.scoring != TestGroup::sum)) {
            fail("{}: this way of scoring nested groups is not supported", shown(folder));
        }
        if (has_folders && group.scoring == TestGroup::sum) {
            if (group.passing == TestGroup::if_any_passes && is_needed)
                fail("{}: accept_if_any_accepted on nested groups is not supported", shown(folder));
            Words inner;
            for (const Path& entry : entries) {
                if (!is_folder(entry) || !enters(entry)) continue;
                const Words added =
                    add_old_groups(entry, keys_in(entry, keys), needs, is_needed || group.ends_at_failure);
                append(inner, added);
                if (group.ends_at_failure) append(needs, added);
            }
            return group.passing == TestGroup::if_all_pass ? inner : Words{};
        }
        add_tests_below(folder, keys, group.members, keys["accept_score"].number(1));
        if (group.members.empty()) return {};
        const Words range = keys["range"].words();
        const double top = range.size() == 2 ? keys["range"].number_in(range[1]) : INFINITY;
        group.points = contains(package_.type, "score") ? top : full_score(group);
        problem_.groups.push_back(group);
        return {group.name};
    }

    void add_new_groups(const Path& folder, GroupKeys keys, Words needs, bool is_secret) {
        append(needs, keys["require_pass"].words());
        const std::string scoring = keys["score_aggregation"].text(is_secret ? "sum" : "pass-fail"),
                          most = keys["max_score"].text(is_secret ? "100" : "unbounded");
        if (!is_one_of(scoring, {"pass-fail", "sum", "min"}))
            keys["score_aggregation"].fail("expected pass-fail, sum or min");
        const Paths entries = package_entries(folder);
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
        if (package_.has_checker) problem_.base.referees.arguments = common_flags_;
        if (!package_.has_checker) problem_.base.comparison = comparison_for(common_flags_, yaml_["validator_flags"]);
        if (yaml_["grading"]["objective"].text("max") != "max")
            yaml_["grading"].fail("scores to be minimised are not supported");
        if (root["grading"].text("default") != "default") root["grading"].fail("a custom grader is not supported");

        const bool is_old = package_.is_legacy || is_file(data / "testdata.yaml") || is_file(secret / "testdata.yaml");
        const bool ignores_sample = !is_old || contains(root["grader_flags"].words(), "ignore_sample");
        TestGroup samples{.name = "sample", .scoring = TestGroup::sum};
        Words sample_groups;
        if (package_.is_scoring && !ignores_sample) {
            sample_groups = add_old_groups(sample, sample_keys, {});
        } else {
            add_tests_below(sample, sample_keys, samples.members, 0);
            for (TestGroup::Member& member : samples.members) member.worth = 0;
            if (package_.is_scoring && !samples.members.empty()) problem_.groups.push_back(samples);
        }
        const bool needs_sample = root["on_reject"].text("break") == "break";
        if (!package_.is_scoring) add_tests_below(secret, secret_keys, samples.members, 0);
        if (package_.is_scoring && is_old) add_old_groups(secret, secret_keys, needs_sample ? sample_groups : Words{});
        if (package_.is_scoring && !is_old) add_new_groups(secret, secret_keys, {}, true);
    }

    VerdictTree tree_of(const Path& folder, const GroupKeys& inherited) const {
        GroupKeys keys = keys_in(folder, inherited);
        const Words flags = keys["grader_flags"].words();
        VerdictTree tree{.ends_at_failure = keys["on_reject"].text("break") == "break",
                         .takes_worst = !contains(flags, "first_error"),
                         .passing = passing_for(flags)};
        for (const Path& entry : package_entries(folder)) {
            if (names_by_input_.contains(entry)) tree.members.push_back({.test = names_by_input_.at(entry)});
            if (!is_folder(entry) || !enters(entry)) continue;
            VerdictTree inner = tree_of(entry, keys);
            inner.is_ignored = entry == folder_ / "data/sample" && contains(flags, "ignore_sample");
            if (!inner.members.empty()) tree.members.push_back(inner);
        }
        return tree;
    }

    void add_self_tests(SelfTest::Kind kind, const Path& folder, const GroupKeys& keys) {
        for (const Path& entry : package_entries(folder)) {
            if (is_folder(entry) && entry.extension() != ".files" && enters(entry))
                add_self_tests(kind, entry, keys_in(entry, keys));
            if (!is_input(entry)) continue;
            if (kind == SelfTest::invalid_input && package_.skips_validators) {
                problem_.skipped.push_back({entry, "is skipped, since a validator is"});
                continue;
            }
            const bool has_output = kind != SelfTest::invalid_input;
            GroupKeys own = keys_with(keys, entry.with_extension(".yaml"));
            problem_.self_tests.push_back(
                {.kind = kind,
                 .test = test_of(entry, own),
                 .output = has_output ? inside_package(folder_, entry.with_extension(".out")) : Path()});
        }
    }

    void read_self_tests() {
        const GroupKeys root = keys_in(folder_ / "data", {});
        for (const auto& [name, kind] : {std::pair("invalid_input", SelfTest::invalid_input),
                                         {"invalid_inputs", SelfTest::invalid_input},
                                         {"invalid_output", SelfTest::invalid_output},
                                         {"valid_output", SelfTest::valid_output}}) {
            const Path folder = folder_ / "data" / name;
            if (kind == SelfTest::invalid_input || !contains(package_.type, "interactive"))
                add_self_tests(kind, folder, keys_in(folder, root));
        }
    }

    KattisPackage& package_;
    Problem& problem_ = package_.problem;
    const Yaml& yaml_ = package_.yaml;
    Path folder_ = problem_.folder;
    Words flags_ = yaml_["validator_flags"].words();               // For the output validator.
    Words common_flags_;                                           // With those of the secret data.
    std::map<std::tuple<Path, Path, std::string>, size_t> known_;  // The place of each test, by its real files.
    std::map<Path, std::string> names_by_input_;
};

}  // namespace

void read_kattis_data(KattisPackage& package) { DataReader(package).read(); }

}  // namespace judge
