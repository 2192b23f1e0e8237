// Shows a bug with no answer at hand: the solution contradicts itself, or its statement.
#pragma once

#include <future>

#include "core/grade/grade.hpp"

namespace judge {

// Nothing if the run fails.
using Printed = std::optional<std::string>;

// One of two ways to an output that should be the same.
struct Way {
    std::string title;
    std::function<Printed()> run;
};

// A solution, and what is known of its problem.
struct Subject {
    Program solution;
    Settings settings;
    Grading grading;
    Words samples;  // Inputs on which it is taken to be right.
    Context context;

    bool has_one_answer() const { return !grading.comparison.many_answers && !settings.referees.any(); }
    bool is_c_or_cxx() const { return solution.language != nullptr && solution.language->takes_gcc_options(); }
    Program debug_build(const Words& more_flags = {}) const;

    // The output is not judged, and stays with the worker.
    Result run(Worker& worker, const Program& program, const std::string& input) const;
    Printed output_of(Worker& worker, const Program& program, const std::string& input) const;

    // A WA if they differ, on every one of several runs. The `message` gets the two tokens. Throws a LeftOut if either
    // way does not repeat itself.
    std::optional<Result> difference(const Way& expected, const Way& actual, std::string_view message) const;
};

// Why a cross-check cannot be believed for this solution.
struct LeftOut : Error {
    using Error::Error;
};

// A run of the plain build that did not fail.
struct PassedRun {
    std::string input, output;
    const File* answer = nullptr;
    bool is_saved = false;  // Its test has failed this cross-check before.
};

// Returns the failure that it can show.
using Probe = std::function<std::optional<Result>(Worker&, const PassedRun&)>;

struct CrossCheck {
    std::string_view name, mark;  // In JSON, and in the name of a saved test.
    std::string_view words;
    double share, large_share;  // Of a hunt's time, on usual and on large inputs.
    // Null if it does not apply. It may compile, and throw a CompileError or a LeftOut.
    Probe (*prepare)(const Subject&);
    bool yields_to_answer = false;
};

Probe with_sanitizers(const Subject& subject);
Probe with_wider_types(const Subject& subject);
Probe with_two_fills(const Subject& subject);
Probe with_last_case_alone(const Subject& subject);
Probe against_statement(const Subject& subject);

constexpr std::array<CrossCheck, 5> CROSS_CHECKS = {{
    {"statement", "-statement", "what the page says of the output", 0.3, 0.3, against_statement},
    {"cases_alone", "-alone", "the last case alone", 0.5, 0.3, with_last_case_alone},
    {"sanitizer", "-debug", "sanitizers", 1.5, 1.5, with_sanitizers},
    {"wider_types", "-wide", "64-bit types", 0.5, 0.7, with_wider_types, true},
    {"uninitialised", "-uninitialised", "two fills of memory", 0.5, 0, with_two_fills},
}};

// Those of one solution, by their names. Each is prepared when it is first needed. Thread-safe.
class CrossChecks {
public:
    explicit CrossChecks(Subject subject);
    ~CrossChecks() { give_up_builds(); }

    void prepare_in_background();
    void give_up_builds() { stop_.request_stop(); }
    void wait_for_builds() const;

    bool is_prepared(std::string_view name) const;
    bool applies(std::string_view name);
    std::string why_left_out(std::string_view name) const;

    // The worker has just run the solution, and still has that output afterwards.
    std::optional<Result> failure(std::string_view name, Worker& worker, PassedRun run);

private:
    void unless_left_out(std::string_view name, const std::function<void(const Probe&)>& use);

    Subject subject_;
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> stop_with_command_;
    std::map<std::string_view, std::shared_future<Probe>> probes_;
    mutable std::mutex mutex_;
    std::map<std::string, std::string, std::less<>> left_out_;
    std::vector<std::jthread> builders_;
};

// Makes the grading repeat the cross-check that a saved test is marked with.
void add_cross_checks(Grading& grading, const Settings& settings, const Context& context);

}  // namespace judge
