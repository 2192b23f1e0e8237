#include "stress/tester.hpp"

#include <fmt/ranges.h>

#include "grade/judging.hpp"
#include "support/decode.hpp"

namespace judge {
namespace {

constexpr int CONFIRMING_RUNS = 3;
constexpr Bytes LONGEST_KEPT_OUTPUT = 16 * MB;

}  // namespace

Tester::Tester(const StressSetup& setup, const std::stop_token& stop, Start start, int core)
    : setup(setup), worker_(stop, start) {
    worker_.core = core;
}

std::string Tester::generate(uint64_t seed, Start start, const Words& environment) {
    if (start == Start::plain && !plain_worker_) plain_worker_.emplace(worker_.runner.token());
    return setup.maker.generate(start == Start::plain ? *plain_worker_ : worker_, setup.arguments(seed), environment)
        .text();
}

std::optional<Drawn> Tester::draw(uint64_t seed, const Choices* choices) try {
    Words environment = {"KIT_CHOICES_OUT=" + choices_out_.path()};
    if (choices != nullptr) {
        choices_in_.clear();
        choices_in_.write(fmt::format("{}\n", fmt::join(*choices, "\n")));
        environment.push_back("KIT_CHOICES_IN=" + choices_in_.path());
    }
    Drawn drawn{.text = generate(seed, Start::forking, environment)};
    const std::string recorded = choices_out_.text();
    for (const auto line : split(recorded, '\n')) drawn.choices.push_back(parse_number<uint64_t>(line).value_or(0));
    return drawn;
} catch (const Error&) {
    return std::nullopt;
}

void Tester::require_valid(uint64_t seed, const std::string& input) {
    const TestMaker& maker = setup.maker;
    if (!maker.validators.empty() || (maker.generator && maker.description))
        maker.require_valid(worker_, File::holding(input), setup.arguments(seed));
}

bool Tester::seems_valid(const std::string& input) try {
    const TestMaker& maker = setup.maker;
    const Test like_the_last{.validator_arguments =
                                 maker.groups_arguments.empty() ? ValidatorArguments() : maker.groups_arguments[0]};
    return maker.validators.empty() || !maker.validation_error(worker_, File::holding(input), like_the_last);
} catch (const Error&) {
    return false;  // An absurd count may be too much for the validator.
}

Result Tester::run(uint64_t seed, const std::string& input, std::optional<milliseconds> time_for_reference) {
    const File file = File::holding(input);
    answer_ = setup.maker.answer(worker_, file, setup.arguments(seed), time_for_reference);
    if (!answer_ && setup.grading.checker) answer_ = File::scratch();
    try {
        Result result =
            grade(worker_, setup.grading, setup.solution, {.input = file, .answer = answer_ ? &*answer_ : nullptr});
        if (result.verdict == Verdict::unjudged && setup.grading.checker && !setup.maker.reference)
            fail("{}; write brute.cpp, or pass --brute", result.message);
        return result;
    } catch (const Error& error) {
        const std::string said = with_excerpt(error.what(), file);
        fail("seed {}: {}", seed,
             trimmed(setup.maker.reference ? with_excerpt(said, *answer_, "the reference's answer") : said));
    }
}

std::optional<Counterexample> Tester::test(uint64_t seed, const std::string& input,
                                           std::optional<milliseconds> time_for_reference) {
    return failure_in(seed, input, run(seed, input, time_for_reference));
}

std::optional<Counterexample> Tester::test(uint64_t seed, const Test& stored) {
    const std::string input = open_input(stored.input, setup.grading.running).text();
    if (!stored.answer.empty()) answer_ = open_as_text(stored.answer);
    Result result =
        stored.answer.empty() ? run(seed, input) : grade_test(worker_, setup.grading, setup.solution, stored);
    result.test = stored;
    return failure_in(seed, input, result);
}

std::optional<Counterexample> Tester::failure_in(uint64_t seed, const std::string& input, const Result& result) {
    const Grading& grading = setup.grading;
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
    tester.require_valid(seed, input);
    for (int run = 0; run < CONFIRMING_RUNS; ++run) {
        if (std::optional<Counterexample> failure = tester.test(seed, input)) return failure;
    }
    return std::nullopt;
}

}  // namespace judge
