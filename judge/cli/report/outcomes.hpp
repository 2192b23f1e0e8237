// What the commands that judge have found, for any of the views to show.
#pragma once

#include "stress/hunt.hpp"
#include "tools/marking/marking.hpp"

namespace judge {

struct TestReport : Entry {
    Path source;
    bool is_suspect = false;  // The solution fails only on tests whose inputs are in doubt.
    std::optional<CompileError> compile_error;
    std::string warnings;  // The compiler's.
    bool warnings_were_asked_for = false;
    bool is_classic = false;
    size_t skipped = 0;
};

struct RunReport {
    Result result;  // AC if it kept its limits and ended cleanly.
    bool succeeded = false;
    bool has_verdict = false;  // The solution talked with the interactor.
    std::string output_file;   // What it wrote to a file that the user's folder did not get.
};

struct ProblemCheck {
    std::string id, title;
    bool is_template = false;  // The solution is still the template.
    Words tests;
    milliseconds time_limit{};
    bool time_limit_was_measured = false;
    Notes notes;
    std::vector<Entry> solutions;

    Words faults() const { return notes.lines(Note::fault); }
    bool could_judge() const { return !is_template && faults().empty(); }
    size_t broken_promises() const {
        return solutions.size() - std::ranges::count_if(solutions, &Entry::keeps_promise);
    }
};

struct DescribeReport {
    std::string origin;  // given, read or inferred.
    std::string description;
    Doubts doubts;
};

constexpr const char* NO_REFERENCE = "no output was checked, since there is no reference (brute.* or --brute)";

struct StressReport {
    Path source;
    Verdict verdict = Verdict::unjudged;  // Stays so if nothing fails, and no output is checked.
    std::optional<CompileError> compile_error;
    bool is_classic = false;
    uint64_t first_seed = 0;
    std::string description;  // Given or inferred; empty if there is none.
    bool is_inferred = false;
    std::string dropped_guess, backing_off;
    bool is_suspect = false, is_unstable = false;
    std::string check;     // If the input that is shown is in doubt: what to look up in the statement.
    std::string evidence;  // What shows the failure, as JSON names it.
    std::vector<SmallCase> cases;
    std::optional<Slowest> slowest;
    Hunt hunt;
    Notes notes;
    std::optional<Reduction> reduction;  // There is one if the hunt found a failure.
    Path saved, saved_generated;         // The second only beside an input that is not validated.
};

}  // namespace judge
