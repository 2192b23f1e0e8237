#include "stress/stored.hpp"

#include "grade/judging.hpp"
#include "input/read.hpp"
#include "suite/unchecked.hpp"

namespace judge {
namespace {

constexpr Bytes LARGEST_EXAMPLE = 16 * KB;
constexpr size_t MOST_EXAMPLES = 30, SMALLEST_EXAMPLES = 10;

}  // namespace

void gather_stored(StressSetup& setup, const Target& target) {
    const bool is_only_source = !setup.maker.generator && !setup.maker.description;
    if (!is_only_source && !target.problem.unreadable.tests.empty()) return;
    const std::vector<Test> tests = target.problem.stored_tests();
    std::vector<std::pair<Bytes, const Test*>> by_size;
    by_size.reserve(tests.size());
    for (const Test& test : tests) by_size.emplace_back(test.input_size(), &test);
    std::ranges::stable_sort(by_size, {}, [](const auto& entry) { return entry.first.count; });

    std::vector<const Test*> small;
    for (const auto& [size, test] : by_size) {
        // What an earlier hunt saved may have come from its guesses, so it is no example.
        const std::string name = test->input.filename();
        const bool is_ours = contains(name, "stress-") || contains(name, "slowest");
        if (is_ours && (contains(name, SUSPECT_MARK) || test->answer.empty())) continue;
        // A description may well be narrower than the problem, as for one subtask.
        if (setup.maker.description &&
            fault_in(open_input(test->input, target.settings.running).text(), *setup.maker.description)) {
            ++setup.undescribed;
            continue;
        }
        if (size <= LARGEST_EXAMPLE || !test->answer.empty()) (is_ours ? setup.saved : setup.stored).push_back(*test);
        if (!is_ours && size <= LARGEST_EXAMPLE) small.push_back(test);
    }
    // The smallest, and then some of every size.
    for (size_t i = 0; i < small.size();
         i += i < SMALLEST_EXAMPLES ? 1 : 1 + small.size() / (MOST_EXAMPLES - SMALLEST_EXAMPLES)) {
        std::string input = open_input(small[i]->input, target.settings.running).text();
        if (!trimmed(input).empty() && !contains(setup.examples, input)) setup.examples.push_back(std::move(input));
    }
}

StoredOutcome try_stored(const StressSetup& setup, const std::vector<Test>& tests, uint64_t seed,
                         std::optional<Clock::time_point> deadline, const Context& context) {
    StoredOutcome outcome;
    if (tests.empty()) return outcome;
    Tester tester(setup, context.stop, Start::plain);
    const auto is_wanted = [&](size_t, const Test&) {
        return !outcome.failure && (!deadline || Clock::now() < *deadline);
    };
    const auto record = [&](size_t, const Result& result) {
        context.progress(fmt::format("stored test {} of {}", ++outcome.tried, tests.size()));
        if (!result.test.answer.empty() && is_failure(result.verdict)) outcome.failure = tester.test(seed, result.test);
        // Without an answer, it is up to the reference, for which the test may be too much.
        if (result.test.answer.empty()) failure_of([&] { outcome.failure = tester.test(seed, result.test); });
    };
    Grading grading = setup.grading;
    grading.allows_blind_checker = true;
    judge_all(grading, {setup.solution}, tests, {.is_wanted = is_wanted, .record = record}, context);
    return outcome;
}

}  // namespace judge
