// One test.
#pragma once

#include "core/settings/settings.hpp"

namespace judge {

// How to make a test's files on demand. The reference gives the answer.
struct Recipe {
    Path generator;  // Empty for the problem's own.
    Words arguments;
    std::string written_file;  // Where the generator puts the input, unless it prints it.
    bool has_input = false;    // Only the answer is missing.
};

// By the validator's name; those under "" are for all.
using ValidatorArguments = std::map<std::string, Words>;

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
    std::optional<std::chrono::milliseconds> time_limit;
    std::optional<Bytes> memory_limit;
    std::optional<Comparison> comparison;
    std::optional<Words> referee_arguments;
    ValidatorArguments validator_arguments;

    // What a hunt has noted of a failure that it saved.
    bool is_suspect = false;   // Only a guess says that its input is legal.
    std::string cross_check;   // The one that showed the failure, where the plain run passed.
    bool is_unstable = false;  // Only some runs failed.

    // 0 if it is missing.
    Bytes input_size() const {
        std::error_code missing;
        const uintmax_t size = fs::file_size(input, missing);
        return {missing ? 0 : static_cast<int64_t>(size)};
    }
};

}  // namespace judge
