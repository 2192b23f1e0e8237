// One run of a solution, and its verdict.
#pragma once

#include "grade/diagnosis.hpp"
#include "grade/excerpt.hpp"
#include "grade/verdict.hpp"
#include "grade/worker.hpp"

namespace judge {

struct Rules {
    Options options;
    std::optional<Program> checker, interactor;
};

// Compiles the checker and the interactor, if there are any.
Rules make_rules(const Options& options, const Events& events);

// The start of a text that may be long.
struct Sample {
    std::string text;
    int64_t whole_bytes = 0;
};

Sample sample_of(const File& file);

// What shows the bug. Empty for an accepted run.
struct Evidence {
    std::optional<Sample> input, output, answer;
    std::optional<Excerpt> expected, actual;  // Around the first difference.
    std::string errors;                       // The solution's stderr.
    std::string dialogue;
    std::optional<Diagnosis> diagnosis;
};

// Whether a time-out could be the fault of other programs running beside it.
enum class Doubt { none, borderline, idle };

struct Graded {
    Verdict verdict = Verdict::AC;
    std::string message;
    microseconds time{};
    int64_t memory_kb = 0;
    bool crashed = false;       // RE by a signal.
    bool loose_layout = false;  // AC, but only because whitespace was not compared.
    Doubt doubt = Doubt::none;
    Evidence evidence;
};

struct Case {
    const File& input;
    const File* answer = nullptr;
    // Other programs are running. This one may then overstay its time limit by half, to tell borderline from hopeless.
    bool crowded = false;
    std::string* whole_output = nullptr;  // Receives all that the solution printed.
};

// A failure of the checker or interactor is an Error, never a verdict.
Graded grade(Worker& worker, const Rules& rules, const Program& solution, const Case& test);

}  // namespace judge
