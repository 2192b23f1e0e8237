// What the two versions of the Kattis format share: https://www.kattis.com/problem-package-format/
#pragma once

#include "problem/formats/problem.hpp"
#include "problem/formats/yaml.hpp"

namespace judge::kattis {

// A package while it is being read.
struct Package {
    Problem problem;
    Yaml yaml;   // problem.yaml
    Words type;  // The words of `type` and of `validation`.
    Replacements constants;
    bool has_checker = false;
    Words common_flags;                                            // The output validator's, on the secret data.
    std::map<std::tuple<Path, Path, std::string>, size_t> places;  // Of each test, by its real files and its flags.
    std::map<Path, std::string> test_names;                        // By their inputs.

    const Path& folder() const { return problem.folder; }
    Path data() const { return problem.folder / "data"; }
    bool is_scoring() const { return contains(type, "scoring"); }
};

// The keys of a folder's testdata.yaml or test_group.yaml, with those that it inherits.
using GroupKeys = std::map<std::string, Yaml>;

// ---- What differs between the two versions ----

// Adds the tests and groups below a folder, by its testdata.yaml files. Returns the groups that have to pass for the
// folder to pass.
Words add_legacy_groups(Package& package, const Path& folder, GroupKeys keys, Words needs, bool is_needed = false);

// The same by its test_group.yaml files.
void add_2025_groups(Package& package, const Path& folder, GroupKeys keys, Words needs = {}, bool is_secret = true);

void read_legacy_submissions(Package& package);
void read_2025_submissions(Package& package);

// ---- problem.yaml and the programs ----

// In order, without those that the format ignores.
Paths package_entries(const Path& folder);

// The format has only AC, WA, TLE and RE. It counts PE as WA, and MLE and OLE as RE.
std::vector<Verdict> with_equivalents(std::vector<Verdict> verdicts);

// The programs in submissions/, each as a promise that knows only what its folder is called.
std::vector<Promise> submissions_of(Package& package);

// ---- data/ ----

// The tests, their groups, the tests of the validators, and how outputs are judged.
void read_data(Package& package, bool has_legacy_groups);

GroupKeys keys_in(const Package& package, const Path& folder, GroupKeys inherited);

// Adds the tests to the problem, and returns them as members of a group.
std::vector<TestGroup::Member> add_tests_below(Package& package, const Path& folder, const GroupKeys& keys,
                                               double worth = 0);

bool is_input(const Path& entry);
bool is_subfolder(const Package& package, const Path& entry);  // A link back up is none.

}  // namespace judge::kattis
