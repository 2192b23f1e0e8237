// `judge test`: one solution on all its tests.
#pragma once

#include "grade/judging.hpp"
#include "problem/target.hpp"

namespace judge {

struct TestReport {
    fs::path source;
    Verdict verdict = Verdict::unjudged;  // Of the first failure; `unjudged` if no test had an answer.
    std::optional<CompileError> compile_error;
    std::string warnings;  // The compiler's.
    bool warnings_were_asked_for = false;
    std::vector<Result> results;
    std::vector<LeftOut> left_out;
};

struct TestEvents {
    std::function<void(const std::vector<Test>&)> started;
    std::function<void(const Result&)> finished;
};

TestReport run_tests(const Target& target, const Paths& places, const TestEvents& events, const Context& context);

}  // namespace judge
