// A test, and the groups in which tests earn points.
#pragma once

#include <map>
#include <memory>
#include <numeric>

#include "problem/settings.hpp"

namespace judge {

// How to make a test's files on demand. The reference gives the answer.
struct Recipe {
    Path generator;  // Empty for the problem's own.
    Words arguments;
    std::string written_file;  // Where the generator puts the input, unless it prints it.
    bool has_input = false;    // Only the answer is missing.
};

struct Test {
    std::string name;
    Path input;
    Path answer;     // Empty if there is none.
    Path container;  // If the two are parts of another tool's file: that file. They are then `held` apart.
    std::shared_ptr<TempFolder> held;
    Words other_names;  // Of the links to it, or the name that it shared with another test.
    std::optional<Recipe> recipe;

    // What the problem says of this test alone.
    double worth = 1;  // A checker that gives so many points has accepted it.
    std::optional<Comparison> comparison;
    std::optional<Words> referee_arguments;
    std::map<std::string, Words> validator_arguments;  // By the validator's name; those under "" are for all.
};

struct TestGroup {
    struct Member {
        std::string test;
        double worth = 1;
    };

    std::string name;
    // How its tests' scores make its own. With `lowest`, one failure loses the whole group.
    enum Scoring { lowest, sum, mean, highest } scoring = lowest;
    double points = 0;  // The most that it can earn. Infinite if there is no bound.
    bool ends_at_failure = false;
    enum Passing { if_all_pass, if_any_passes, always } passing = if_all_pass;
    std::vector<Member> members;
    Words needs;  // Groups that have to pass.

    // In a kit, the members are found by these patterns, and share the points equally.
    Words patterns;
};

inline double combined(TestGroup::Scoring scoring, const std::vector<double>& scores) {
    if (scores.empty()) return 0;
    if (scoring == TestGroup::lowest || scoring == TestGroup::highest) {
        return scoring == TestGroup::lowest ? std::ranges::min(scores) : std::ranges::max(scores);
    }
    return std::accumulate(scores.begin(), scores.end(), 0.0) /
           (scoring == TestGroup::mean ? static_cast<double>(scores.size()) : 1);
}

inline double full_score(const TestGroup& group) {
    std::vector<double> worths(group.members.size());
    std::ranges::transform(group.members, worths.begin(), &TestGroup::Member::worth);
    return combined(group.scoring, worths);
}

}  // namespace judge
