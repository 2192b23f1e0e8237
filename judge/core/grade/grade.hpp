// Runs of solutions become verdicts.
#pragma once

#include "core/grade/referee.hpp"

namespace judge {

// A test's files, open and decoded.
struct Case {
    const File& input;
    const File* answer = nullptr;
    // Other programs are running. This one may then go on for half its time limit more, to see if it was close.
    bool crowded = false;
};

// All that decides the verdict of a run.
struct Grading {
    RunSettings running;
    Comparison comparison;
    std::optional<Referee> checker, interactor;
    int overtime = 1;                 // A run may go on for so many times its limit. It is TLE all the same.
    bool keeps_everything = false;    // Evidence is whole, and is kept for a pass too.
    bool keeps_wrong_output = false;  // The output's start is kept even where an excerpt shows the difference.
    bool survives_faults = false;     // An Error leaves only its own test or solution unjudged.
    std::span<const Test> tests;      // All that are being judged, if they are stored.
    // For a test that names one, after a run that did not fail. Returns the failure that it shows.
    std::function<std::optional<Result>(Worker&, const Grading&, const Program&, const Test&, const Case&)> cross_check;
};

// Compiles the checker and the interactor, if there are any.
Grading prepare_grading(const Settings& settings, const Context& context);

// The verdict that a run gets whatever it printed. Nothing if it kept its limits and ended cleanly.
std::optional<Result> run_failure(const Run& run, const Limits& limits, Bytes printed);

// The verdict on the worker's output.
Result judge_output(Worker& worker, const Grading& grading, const Case& test);

// What the solution printed stays in the worker's output. A failure of the checker or interactor is an Error.
Result grade(Worker& worker, const Grading& grading, const Program& solution, const Case& test);

// ---- probing.cpp: a referee's AC counts only if it is able to reject ----

// Returns the checker's AC for the worker's output, if that is the answer or the checker can reject.
Result confirm_acceptance(Result accepted, Worker& worker, const Grading& grading, const File& input,
                          const File& answer);

// Returns that AC once the checker has been seen to reject something. If it accepts nonsense too, that is an Error, or
// without an `answer` the test is unjudged.
Result probe_checker(Result accepted, Worker& worker, const Grading& grading, const File& input, const File& answer);

// Throws an Error if trial runs show that the checker takes the answer for the output.
void require_right_order(Worker& worker, const Grading& grading, const File& input, const File& answer);

// Whether the interactor accepts both nonsense and silence.
bool interactor_accepts_anything(Worker& worker, const Grading& grading, const File& input, const File& answer);

// ---- judging.cpp: stored tests, on all cores ----

// Follows each solution's results, in the order of the tests and one call at a time.
struct Recorder {
    // Once it says no to a test, it must keep saying so. That test is not run, or its result is dropped.
    std::function<bool(size_t solution, const Test&)> is_wanted;
    std::function<void(size_t solution, Result)> record;
};

// A time-out that other runs may have caused is run again alone before anyone hears of it.
void judge_all(Grading grading, const std::vector<Program>& solutions, const std::vector<Test>& tests,
               const Recorder& recorder, const Context& context);

// With what the problem says of this test alone.
Grading grading_for(Grading grading, const Test& test);

// Opens a test's files as the rules want them and grades one run. An Error names the test.
Result grade_test(Worker& worker, const Grading& grading, const Program& solution, const Test& test,
                  bool crowded = false);

// A test's input as the solution gets it.
File open_input(const Path& path, const RunSettings& settings);

}  // namespace judge
