#include "stress/tester.hpp"

namespace judge {
namespace {

constexpr int CONFIRMING_RUNS = 3;
constexpr Bytes LONGEST_KEPT_OUTPUT = 16 * MB;

}  // namespace

Tester::Tester(const StressSetup& setup, const std::stop_token& stop, Start start, int core)
    : setup_(setup), worker_(stop, start) {
    worker_.core = core;
}

std::string Tester::generate(uint64_t seed, const Words& environment) {
    return setup_.maker.generate(worker_, setup_.arguments(seed), environment).text();
}

std::optional<Counterexample> Tester::test(uint64_t seed, const std::string& input) {
    const Rules& rules = setup_.rules;
    File file = File::scratch();
    file.write(input);
    std::optional<File> answer = setup_.maker.answer(worker_, file, setup_.arguments(seed));
    if (!answer && rules.checker) answer = File::scratch();
    Result result;
    try {
        result = grade(worker_, rules, setup_.solution, {.input = file, .answer = answer ? &*answer : nullptr});
    } catch (const Error& error) {
        fail("seed {}: {}", seed, error.what());
    }
    const File& output = worker_.output;
    was_silent_ = !rules.interactor && output.end() < 100 && trimmed(output.text()).empty();
    if (!is_failure(result.verdict)) return std::nullopt;
    const std::string& dialogue = result.evidence.dialogue;
    return Counterexample{.seed = seed,
                          .input = input,
                          .expected = answer ? std::optional(answer->text()) : std::nullopt,
                          .actual = rules.interactor
                                        ? Preview{dialogue, {std::ssize(dialogue)}}
                                        : Preview{output.text(0, LONGEST_KEPT_OUTPUT.count), output.size()},
                          .result = result};
}

std::optional<Counterexample> confirm(const StressSetup& setup, uint64_t seed, const std::string& input,
                                      const std::stop_token& stop) {
    Tester tester(setup, stop, Start::plain);
    for (int run = 0; run < CONFIRMING_RUNS; ++run) {
        if (std::optional<Counterexample> failure = tester.test(seed, input)) return failure;
    }
    return std::nullopt;
}

}  // namespace judge
