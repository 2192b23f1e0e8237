// The tests that are at hand before a hunt makes any.
#include "input/language/read.hpp"
#include "stress/hunt.hpp"
#include "stress/legality.hpp"

namespace judge {
namespace {

constexpr Bytes LARGEST_EXAMPLE = 16 * KB;
constexpr size_t MOST_EXAMPLES = 30, SMALLEST_EXAMPLES = 10;
constexpr milliseconds TIME_FOR_REFERENCE = 2s;

// What is wrong with a stored test's result, if anything.
std::optional<Counterexample> failure_on(Result result, uint64_t seed, Tester& tester) {
    const StressSetup& setup = tester.setup;
    const Test test = result.test;
    const bool has_failed = is_failure(result.verdict) || result.is_undecided;
    const bool tests_again =
        ((test.answer.empty() && setup.maker.reference) || setup.cross_check) && test.input_size() <= LARGEST_EXAMPLE;
    if (!has_failed && !tests_again) return std::nullopt;
    const std::string input = open_input(test.input, setup.grading.running).text();
    std::optional<Counterexample> failure;
    // The test may be too much for the reference.
    if (tests_again) failure_of([&] { failure = tester.test(seed, input, TIME_FOR_REFERENCE); });
    if (!failure && has_failed) {
        failure = {.seed = seed, .input = input, .actual = result.evidence.output.value_or(Preview{})};
        if (!test.answer.empty()) failure->expected = open_as_text(test.answer).text();
        if (result.evidence.actual) result.evidence.output.reset();
        failure->result = std::move(result);
    }
    if (!failure) return std::nullopt;
    failure->result.test = test;
    if (test.cross_check.empty()) failure->result.test.cross_check = failure->result.cross_check;
    if (!test.is_suspect) return failure;
    failure->legality = legality_of(input, setup);
    const bool is_illegal =
        failure->legality.kind == Legality::illegal ||
        !failure_of([&] { tester.require_valid(seed, input); }).empty() ||
        (failure->legality.kind == Legality::doubtful && !tester.is_answered(input, TIME_FOR_REFERENCE));
    if (!is_illegal) setup.signs->weigh(*failure, tester, [](const Legality&) { return true; });
    return is_illegal || failure->legality.kind == Legality::illegal ? std::nullopt : failure;
}

}  // namespace

void gather_stored(StressSetup& setup, const Target& target, const StressChoices& choices) {
    const bool is_only_source = !setup.maker.generator && !setup.maker.description;
    if (!is_only_source && !target.problem.unreadable.tests.empty()) return;
    std::vector<Test> tests = target.problem.stored_tests();
    for (const Test& test : target.problem.data.tests) {
        if (!test.recipe || !test.recipe->has_input) continue;
        tests.push_back(test);
        tests.back().answer.clear();  // The answer has yet to be made, so the reference decides.
    }
    auto by_size = mapped(tests, [](const Test& test) { return std::pair(test.input_size(), &test); });
    std::ranges::stable_sort(by_size, {},
                             [](auto& entry) { return std::pair(entry.second->is_suspect, entry.first.count); });

    // A typed description may be narrower than the problem, as for one subtask. One from a page may just be misread.
    const bool narrows = setup.maker.description && !setup.is_from_page && !choices.is_for_slowest;
    size_t undescribed = 0;
    std::vector<const Test*> small;
    for (const auto& [size, test] : by_size) {
        if (narrows && fault_in(open_input(test->input, target.settings.running).text(), *setup.maker.description)) {
            ++undescribed;
            continue;
        }
        (is_finding(*test) ? setup.saved : setup.stored).push_back(*test);
        // What an earlier hunt saved may have come from its guesses, so it is no example.
        if (!is_finding(*test) && size <= LARGEST_EXAMPLE) small.push_back(test);
    }
    if (undescribed > 0)
        setup.passed_over.caveat("passed over " + counted(undescribed, "stored test") +
                                 " that the description does not allow");
    if (choices.named_seeds && !setup.saved.empty()) {
        setup.passed_over.caveat("passed over " + counted(setup.saved.size(), "test") +
                                 " from earlier hunts, since --seed and --runs are given");
        setup.saved.clear();
    }
    // The smallest, and then some of every size.
    for (size_t i = 0; i < small.size();
         i += i < SMALLEST_EXAMPLES ? 1 : 1 + small.size() / (MOST_EXAMPLES - SMALLEST_EXAMPLES)) {
        std::string input = open_input(small[i]->input, target.settings.running).text();
        if (!trimmed(input).empty() && !contains(setup.examples, input)) setup.examples.push_back(std::move(input));
    }
}

StoredOutcome try_stored(const StressSetup& setup, const std::vector<Test>& tests, uint64_t seed,
                         const Deadline& deadline, const Context& context) {
    StoredOutcome outcome;
    if (tests.empty()) return outcome;
    Tester tester(setup, context.stop, Start::plain, 0, deadline);
    std::set<std::string> begun;  // Their results count, even if they come too late.
    const auto is_wanted = [&](size_t, const Test& test) {
        if (Clock::now() < deadline.end || (begun.size() < FEW_SAMPLES && test.input_size() <= KB))
            begun.insert(test.name);
        return !outcome.failure && begun.contains(test.name);
    };
    const auto record = [&](size_t, Result result) {
        context.progress(fmt::format("stored test {} of {}", ++outcome.tried, tests.size()));
        std::optional<Counterexample> seen = failure_on(std::move(result), seed, tester);
        if (seen && !seen->result.is_undecided) outcome.failure = confirm(*seen, setup, 1, context.stop);
        if (seen && seen->result.is_undecided && outcome.undecided.empty()) outcome.undecided = seen->why_undecided();
    };
    Grading grading = setup.grading;
    grading.keeps_wrong_output = true;
    if (grading.checker) grading.checker->limits = deadline.fitted(grading.checker->limits);
    judge_all(grading, {setup.solution}, tests, {.is_wanted = is_wanted, .record = record}, context);
    return outcome;
}

}  // namespace judge
