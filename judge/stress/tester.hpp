// The programs of a stress test, and one thread's way of putting an input to them.
#pragma once

#include "input/shrink.hpp"
#include "suite/maker.hpp"
#include "suite/timing.hpp"

namespace judge {

class InputSource;

struct StressSetup {
    TestMaker maker;
    SeedArguments arguments;
    Grading grading;
    Program solution;
    std::vector<Test> stored;  // The problem's own tests, smallest first.
    std::vector<Test>
        saved;               // Those that earlier hunts found. They are tried last, so that a seed finds what it found.
    Words examples;          // The inputs of some small stored tests.
    size_t undescribed = 0;  // Stored tests that are left out, since the description does not allow them.
    bool is_validated = false;            // There are validators, and none is missing.
    std::shared_ptr<InputSource> source;  // Null if there are only the stored tests.
    Words doubts;                         // Of a description that was read from a page.

    // Whether each input that passes its checks is legal.
    bool knows_what_is_legal() const { return is_validated || (maker.description && doubts.empty()); }
};

struct StressChoices {
    Words generator_arguments;
    uint64_t first_seed = 0;
    std::optional<int64_t> most_size;
    std::optional<uint64_t> named_seeds;  // How many, if the user gave both the first and their number.
    bool is_for_slowest = false;          // Then there is no hunt, and no source.

    // The input of that one seed comes first then.
    bool is_replay() const { return named_seeds == 1U; }
};

// With neither a generator nor a description, it infers one from the target's tests. Throws a CompileError.
StressSetup prepare_stress(const TimedTarget& target, const StressChoices& choices, const Context& context);

// An input on which the solution fails.
struct Counterexample {
    uint64_t seed = 0;
    std::string input;
    std::optional<std::string> expected;  // Empty text if only a checker decides; nothing if no one does.
    Preview actual;
    Result result;

    bool is_stored() const { return !result.test.input.empty(); }
};

class Tester {
public:
    Tester(const StressSetup& setup, const std::stop_token& stop, Start start, int core = 0);

    // What the generator prints for a seed.
    std::string generate(uint64_t seed, Start start = Start::forking, const Words& environment = {});

    // What a generator on kit/gen.hpp draws and prints: these choices, or else the seed's own. Nothing if it fails.
    std::optional<Drawn> draw(uint64_t seed, const Choices* choices);

    // Throws an InvalidInput that names who objects.
    void require_valid(uint64_t seed, const std::string& input);

    // A quick look: of a package's groups, it asks only for the most lenient.
    bool seems_valid(const std::string& input);

    // Puts a valid input to the reference and the solution. If a program other than the solution objects or fails, the
    // Error names it.
    Result run(uint64_t seed, const std::string& input, std::optional<milliseconds> time_for_reference = {});

    // The same. Nothing if the solution passes.
    std::optional<Counterexample> test(uint64_t seed, const std::string& input,
                                       std::optional<milliseconds> time_for_reference = {});

    // By the test's own answer, or else by the reference's.
    std::optional<Counterexample> test(uint64_t seed, const Test& stored);

    // Whether, in the last test, there was neither an output nor an answer to look at.
    bool was_silent() const { return was_silent_; }

    const std::stop_token& stop() const { return worker_.runner.token(); }

    const StressSetup& setup;

private:
    std::optional<Counterexample> failure_in(uint64_t seed, const std::string& input, const Result& result);

    Worker worker_;
    std::optional<Worker> plain_worker_;
    std::optional<File> answer_;
    File choices_in_ = File::scratch(), choices_out_ = File::scratch();
    bool was_silent_ = false;
};

// Runs an input as `judge test` would, a few times if it seems to pass. Nothing if it never fails.
std::optional<Counterexample> confirm(const StressSetup& setup, uint64_t seed, const std::string& input,
                                      const std::stop_token& stop);

}  // namespace judge
