// Finds inputs and pairs them with their answers, under the names that contest tools give them.
#pragma once

#include "core/settings/language.hpp"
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

struct FoundTests {
    std::vector<Test> tests;  // In natural order.
    Notes notes;              // On the files that look like tests, or like parts of one, and are not run.
    std::string looked_in;    // For the message when there are none.
    Path own_folder;          // Tests in it always count, and for this source or problem alone.

    void add(const FoundTests& more);
    FoundTests sorted() &&;
};

// Each place is an input file, or a folder that is searched to any depth.
FoundTests tests_in(const Paths& places);

// The tests that lie near a source and are not named after another, and then those that an editor keeps for it.
FoundTests tests_near(const Path& source, const std::vector<Test>& kept_elsewhere = {});

// The folder X.tests beside the source X, which need not exist.
Path own_folder_of(const Path& source);

// Results and scores go by name, so the second test that is called "1" becomes "1 (2)".
void make_names_unique(std::vector<Test>& tests);

// ---- Which files in a folder are inputs, and which answer goes with each ----

// A folder's entries, without the hidden ones.
struct Listing {
    explicit Listing(Path path);

    Path folder;
    std::multimap<std::string, std::string> files;  // By their names in lower case.
    Words folders, sources;
};

// Adds the folder's tests to `found`, with `label` before their names. Near a solution, a bare input.txt is left out:
// the output.txt beside it is as likely to be that solution's own.
void pair_files(const Listing& listing, const std::string& label, bool near_solution, FoundTests& found);

// The same where every file of one folder is an input, and the answers lie in another.
void pair_folders(const Listing& inputs, const Listing& answers, const std::string& label, FoundTests& found);

// Where an answer to this test would be found.
Path answer_path_for(const Test& test);

// A file that the user named is an input, whatever it is called.
Test test_named(const Listing& listing, const std::string& name);

bool has_name_of_input(const Path& file);
bool is_input_folder(const std::string& name);
bool is_answer_folder(const std::string& name);

// Whether the file at this absolute path is an input or an answer, or would become an answer by being written.
bool would_be_part_of_test(const Path& file);

// A plain input.txt or output.txt beside a source.
bool is_scratch_file(const Path& file);

bool is_archive(const Path& file);

// Enters each folder once, whatever links lead there. A `label` goes before the names of the tests.
class Walk {
public:
    // Of a folder that is meant for tests, to any depth.
    FoundTests all_below(const Path& folder, const std::string& label);

    // Of any other folders, as far as a short look goes. One with sources of its own belongs to another problem.
    FoundTests strays_below(const Listing& parent, const std::string& label, int depth = 2);

private:
    void add_mirrored(const Listing& parent, const std::string& label, FoundTests& found);
    bool enter(const Path& folder);

    std::set<Path> entered_;
    size_t stray_folders_ = 0;
};

}  // namespace judge
