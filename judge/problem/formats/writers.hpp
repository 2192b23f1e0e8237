// A problem on its way to another judge, and the writers of each format. None of them touches the disk.
#pragma once

#include "problem/formats/problem.hpp"

namespace judge {

// One file that needs no other.
struct SingleFile {
    Path source;
    std::string text;

    explicit operator bool() const { return !source.empty(); }
};

struct ProblemToExport {
    Problem problem;  // All its tests have their files.
    Settings settings;
    Assignments stated;     // The settings that the problem itself gives.
    std::string statement;  // In Markdown. Empty if it has none.
    SingleFile checker, interactor, validator;
    std::vector<SingleFile> solutions;  // One for each promise.
};

struct PackageFiles {
    std::map<Path, std::string> texts;  // By their paths in the package.
    std::map<Path, Path> tests;         // These are copied from there. An empty path gives an empty file.
    Notes notes;                        // On what the format does not hold, or holds otherwise.

    // A name made of the letters that every judge takes, and that no other file in `folder` has.
    Path free_name(const Path& folder, const std::string& name, const std::string& extension);

    // Returns its path, without the extension.
    Path add_test(const Path& folder, const std::string& name, const Test& test, const char* answer_extension);

    // Adds a remark for each stated setting that is neither among those `held` nor of use only in making tests, and
    // for all else that no format holds.
    void note_lost_settings(const Words& held, const ProblemToExport& exported);
};

PackageFiles write_kattis_package(const ProblemToExport& exported);
PackageFiles write_hydro_package(const ProblemToExport& exported);
PackageFiles write_plain_tests(const ProblemToExport& exported);

inline int64_t whole_megabytes(Bytes size) { return (size + MB - Bytes{1}) / MB; }

// The problem's groups, and then one that earns nothing for any tests outside them.
std::vector<TestGroup> groups_for_all_tests(const Problem& problem);

// The kit's own comparison, as a checker in testlib's convention.
SingleFile checker_for(const Comparison& comparison);

bool can_adapt(const SingleFile& program);

// Its text, made to serve `judge`: "hydro", "kattis" or "kattis with scores". Throws an Error if that cannot be done.
std::string adapted(const SingleFile& program, std::string_view role, const RefereeSources& referees,
                    std::string_view judge);

}  // namespace judge
