// Kits, and the problems in them.
#pragma once

#include "problem/settings.hpp"
#include "problem/verdict.hpp"

namespace judge {

// A test that is made on demand.
struct Recipe {
    std::string name;
    Words arguments;  // For the generator.
};

struct Problem {
    std::string id, title, url;
    fs::path folder;
    fs::path kit;  // Empty for a problem that stands alone.
    Assignments settings;
    std::vector<Recipe> recipes;

    bool is_in_kit() const { return !kit.empty(); }
    fs::path settings_file() const { return folder / "problem.toml"; }
    fs::path testdata() const { return kit / "testdata" / id; }
    fs::path solutions() const { return kit / "solutions" / id; }
};

// A solution, and the verdict that its first failing test has to get.
struct Promise {
    fs::path source;
    std::string name;  // Such as "wrong_answer/off_by_one.cpp".
    Verdict verdict = Verdict::AC;
};

// The nearest folder that holds problems/, from `start` upward.
std::optional<fs::path> find_kit(const fs::path& start);

// The kit around the current folder; it is an Error if there is none.
fs::path current_kit();

Words problem_ids(const fs::path& kit);

// Where a problem of that id is, or would be. Nothing is read.
Problem kit_problem(const fs::path& kit, const std::string& id);

// The problem that a folder outside any kit describes, if it does.
std::optional<Problem> problem_in(const fs::path& folder);

// Reads problem.toml. Its faults name file and line.
Problem load_problem(const fs::path& kit, const std::string& id);

// It is an Error if there is no solution.* in its folder.
fs::path own_solution(const Problem& problem);

// Its own solution, then those in solutions/.
std::vector<Promise> promises_of(const Problem& problem);

// `text` as a TOML string, quotes included.
std::string toml_string(const std::string& text);

}  // namespace judge
