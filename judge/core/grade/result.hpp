// How a solution did on one test.
#pragma once

#include "core/discover/discover.hpp"
#include "core/grade/compare.hpp"

namespace judge {

// `unjudged` is a clean run with no answer to compare it with: neither a pass nor a failure.
enum class Verdict { AC, WA, PE, TLE, MLE, OLE, RE, CE, unjudged };

constexpr bool is_failure(Verdict verdict) { return verdict != Verdict::AC && verdict != Verdict::unjudged; }

constexpr bool is_wrong_output(Verdict verdict) { return verdict == Verdict::WA || verdict == Verdict::PE; }

constexpr std::string_view name_of(Verdict verdict) {
    constexpr std::array names = {"AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "--"};
    return names[static_cast<size_t>(verdict)];
}

// The start of a text that may be long.
struct Preview {
    std::string text;
    Bytes whole_size;

    bool is_whole() const { return whole_size.count == std::ssize(text); }
};

// What went wrong in a crash, and at which line of the user's own code.
struct Diagnosis {
    std::string cause;
    Path file;  // Empty if no line of the user's is known.
    int line = 0;
    std::string code;  // That line.
    bool by_sanitizers = false;
};

// Of an input that has several cases: the first case whose output is wrong.
struct WrongCase {
    size_t number = 0, of = 0;
    std::string input, expected, actual;
    bool is_right_alone = false;
};

// What shows the bug. Empty for an accepted run.
struct Evidence {
    std::optional<Preview> input, output, answer;
    std::optional<Excerpt> expected, actual;  // Around the first difference.
    std::string expected_title = "expected", actual_title = "actual";
    std::string errors;  // The solution's stderr.
    std::string dialogue;
    std::optional<Diagnosis> diagnosis;
    std::optional<WrongCase> wrong_case;
};

// Whether a time-out could be the fault of other programs running beside it.
enum class TimeoutDoubt { none, borderline, idle };

// What the built-in comparison let pass, and a stricter one would not.
enum class Leniency { none, whitespace, rounded_integer };

// What a checker gave a test.
struct Points {
    double amount = 0;
    bool is_share = false;  // Of what the test is worth, from 0 to 1.
};

// Why an undecided output gives no verdict, and what to do.
constexpr const char* NEEDS_CHECKER =
    "the output differs from the answer, but this problem has many right answers. Only a checker can decide; "
    "`judge new a_checker.py` starts one for a.cpp";

struct Result {
    Verdict verdict = Verdict::AC;
    std::string message;
    std::string hint;  // For a failure, its likely cause and the flag for it. For a pass, why it may fail elsewhere.
    std::string cross_check;  // The one that failed, if the run itself did not.
    Leniency leniency = Leniency::none;
    std::optional<Points> points;
    bool is_feedback = false;   // The message is from a judgemessage.txt.
    bool is_undecided = false;  // Unjudged, because the output differs from one of many right answers.
    bool is_fault = false;      // Unjudged, because the judge or the machine failed.
    Test test;
    std::chrono::microseconds time{};
    Bytes memory;
    bool crashed = false;  // RE by a signal.
    TimeoutDoubt doubt = TimeoutDoubt::none;
    Evidence evidence;
};

// The result that gives a solution its verdict: the first failure, or else an undecided one or a fault, or else a pass.
// Null if there are no results.
inline const Result* decisive_result(const std::vector<Result>& results) {
    const auto rank = [](const Result& result) {
        return is_failure(result.verdict)               ? 0
               : result.is_undecided || result.is_fault ? 1
               : result.verdict == Verdict::AC          ? 2
                                                        : 3;
    };
    return results.empty() ? nullptr : &*std::ranges::min_element(results, {}, rank);
}

}  // namespace judge
