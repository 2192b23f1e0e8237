// `judge test`: one solution on all its tests.
#pragma once

#include "grade/judging.hpp"
#include "grade/score.hpp"
#include "testgen/suite.hpp"

namespace judge {

struct TestReport {
    Path source;
    Verdict verdict = Verdict::unjudged;  // Of the first failure; `unjudged` if no test had an answer.
    std::optional<CompileError> compile_error;
    std::string warnings;  // The compiler's.
    bool warnings_were_asked_for = false;
    std::vector<Result> results;
    std::vector<LeftOut> left_out;
    size_t skipped = 0;
    Words unchecked;
    std::optional<Score> score;
};

struct TestEvents {
    std::function<void(const Program&, const std::vector<Test>&)> started;
    std::function<void(const Result&)> finished;
};

// With `verbose`, every result keeps all its evidence.
TestReport run_tests(const Target& target, const TestChoice& choice, bool verbose, const TestEvents& events,
                     const Context& context);

}  // namespace judge
