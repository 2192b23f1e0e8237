#include "stress/tester.hpp"

#include <fmt/ranges.h>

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

std::optional<Drawn> Tester::draw(uint64_t seed, const Choices* choices) try {
    Words environment = {"KIT_CHOICES_OUT=" + choices_out_.path()};
    if (choices != nullptr) {
        choices_in_.clear();
        choices_in_.write(fmt::format("{}\n", fmt::join(*choices, "\n")));
        environment.push_back("KIT_CHOICES_IN=" + choices_in_.path());
    }
    Drawn drawn{.text = generate(seed, environment)};
    const std::string recorded = choices_out_.text();
    for (const auto line : split(recorded, '\n')) drawn.choices.push_back(parse_number<uint64_t>(line).value_or(0));
    return drawn;
} catch (const Error&) {
    return std::nullopt;
}

Result Tester::run(uint64_t seed, const std::string& input) {
    const File file = File::holding(input);
    answer_ = setup_.maker.answer(worker_, file, setup_.arguments(seed));
    if (!answer_ && setup_.grading.checker) answer_ = File::scratch();
    try {
        Result result =
            grade(worker_, setup_.grading, setup_.solution, {.input = file, .answer = answer_ ? &*answer_ : nullptr});
        if (result.verdict == Verdict::unjudged && setup_.grading.checker && !setup_.maker.reference)
            fail("{}; write brute.cpp, or pass --brute", result.message);
        return result;
    } catch (const Error& error) {
        fail("seed {}: {}", seed, error.what());
    }
}

std::optional<Counterexample> Tester::test(uint64_t seed, const std::string& input) {
    const Grading& grading = setup_.grading;
    const Result result = run(seed, input);
    const File& output = worker_.output;
    was_silent_ = !grading.interactor && output.end() < 100 && trimmed(output.text()).empty();
    if (!is_failure(result.verdict)) return std::nullopt;
    const std::string& dialogue = result.evidence.dialogue;
    return Counterexample{.seed = seed,
                          .input = input,
                          .expected = answer_ ? std::optional(answer_->text()) : std::nullopt,
                          .actual = grading.interactor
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
