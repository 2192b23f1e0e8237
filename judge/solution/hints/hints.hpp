// Likely causes of a failure, from a table of symptoms and advice.
#pragma once

#include <regex>

#include "core/grade/grade.hpp"

namespace judge {

// Runs another build of the solution on the test that failed.
using Rerun = std::function<Result(const Program&)>;

// Builds the solution with another text in the place of its source's.
Program compile_with_text(const std::string& text, const Path& source, const Toolchain& toolchain,
                          const Context& context);

// For a source that does not compile, a line each. It runs nothing.
std::string hints_on_errors(std::string_view errors, const Build& build);

// Adds to the hint of a run that did not pass. Advice that rests only on the look of the code is tried out first.
void add_hints(Result& failure, const Program& solution, const Settings& settings, const Rerun& rerun,
               const Context& context);

// ---- The table ----

// Where a symptom is looked for, one line at a time.
enum class Where {
    error,      // The compiler's, then a newline, then the code of its line without comments and literals.
    warning,    // The same, with the literals.
    code,       // A line of a C or C++ source, without comments.
    run,        // The verdict's message, or a line of stderr.
    neighbour,  // The name of a source beside it.
};

struct Finding {
    const std::smatch& match;
    const Path& source;
    const Program* program;  // These two are null for an error.
    const Settings* settings;
};

struct Hint {
    Where where;
    std::string symptom;            // A regular expression.
    std::string advice;             // $1 is the symptom's first group, {stem} the source's, {input} the input file.
    std::vector<Verdict> verdicts;  // Empty for any.
    bool (*holds)(const Finding&) = nullptr;

    // With either remedy, the advice is given only if the test then goes another way.
    std::string rewrite;  // What takes the symptom's place in the code.
    void (*change)(Toolchain&) = nullptr;
};

const std::vector<Hint>& hint_table();

}  // namespace judge
