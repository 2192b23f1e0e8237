// The programs of a stress test, and one thread's way of putting an input to them.
#pragma once

#include "testgen/maker.hpp"

namespace judge {

struct StressSetup {
    TestMaker maker;
    SeedArguments arguments;
    Rules rules;
    Program solution;
};

// An input on which the solution fails.
struct Counterexample {
    uint64_t seed = 0;
    std::string input;
    std::optional<std::string> expected;  // Empty text if only a checker decides; nothing if no one does.
    Preview actual;
    Result result;
};

class Tester {
public:
    Tester(const StressSetup& setup, const std::stop_token& stop, Start start, int core = 0);

    // What the generator prints for a seed.
    std::string generate(uint64_t seed, const Words& environment = {});

    // Puts an input to the validator, the reference and the solution. Nothing if the solution passes. If one of the
    // first two objects or fails, the Error names the culprit.
    std::optional<Counterexample> test(uint64_t seed, const std::string& input);

    // Whether, in the last test, there was neither an output nor an answer to look at.
    bool was_silent() const { return was_silent_; }

private:
    const StressSetup& setup_;
    Worker worker_;
    bool was_silent_ = false;
};

// Runs an input as `judge test` would, a few times if it seems to pass. Nothing if it never fails.
std::optional<Counterexample> confirm(const StressSetup& setup, uint64_t seed, const std::string& input,
                                      const std::stop_token& stop);

}  // namespace judge
