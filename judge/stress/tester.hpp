// The programs of a stress test, and one thread's way of putting an input to them.
#pragma once

#include "input/shrink.hpp"
#include "suite/maker.hpp"
#include "suite/timing.hpp"

namespace judge {

class DescribedInputs;

struct StressSetup {
    TestMaker maker;
    SeedArguments arguments;
    Grading grading;
    Program solution;
    std::shared_ptr<DescribedInputs> described;  // There is one if there is no generator.
};

// With neither a generator nor a description, it infers one from the target's tests. Throws a CompileError.
StressSetup prepare_stress(const TimedTarget& target, const Words& generator_arguments, uint64_t first_seed,
                           std::optional<int64_t> most_size, const Context& context);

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

    // What a generator on kit/gen.hpp draws and prints: these choices, or else the seed's own. Nothing if it fails.
    std::optional<Drawn> draw(uint64_t seed, const Choices* choices);

    // Puts an input to the validator, the reference and the solution. Nothing if the solution passes. If one of the
    // first two objects or fails, the Error names the culprit.
    std::optional<Counterexample> test(uint64_t seed, const std::string& input);

    // The same, with the result of a pass too.
    Result run(uint64_t seed, const std::string& input);

    // Whether, in the last test, there was neither an output nor an answer to look at.
    bool was_silent() const { return was_silent_; }

private:
    const StressSetup& setup_;
    Worker worker_;
    std::optional<File> answer_;
    File choices_in_ = File::scratch(), choices_out_ = File::scratch();
    bool was_silent_ = false;
};

// Runs an input as `judge test` would, a few times if it seems to pass. Nothing if it never fails.
std::optional<Counterexample> confirm(const StressSetup& setup, uint64_t seed, const std::string& input,
                                      const std::stop_token& stop);

}  // namespace judge
