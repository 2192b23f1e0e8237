// Finds the first wrong case in an input that is a count and then cases.
#include "explain/explain.hpp"

#include "grade/compare.hpp"
#include "grade/judging.hpp"
#include "input/infer.hpp"
#include "support/decode.hpp"

namespace judge {
namespace {

// Beyond these, the further runs would keep the user waiting.
constexpr Bytes LARGEST_SPLIT = 256 * KB;
constexpr milliseconds SLOWEST_SPLIT = 200ms;

// A case that runs alone calls itself "Case #1".
std::string without_label(const std::string& output) {
    const size_t colon = output.find(':');
    return lowered(output.substr(0, 4)) == "case" && colon < 20 ? output.substr(colon + 1) : output;
}

std::string lines_from(const std::string& text, size_t first, size_t count) {
    const auto lines = split(text, '\n');
    std::string part;
    for (size_t i = first; i < std::min(lines.size(), first + count); ++i) part.append(lines[i]) += '\n';
    return part;
}

}  // namespace

void find_wrong_case(Result& wrong, const Grading& grading, const Program& solution, const Context& context) {
    const Evidence& evidence = wrong.evidence;
    if (wrong.verdict != Verdict::WA || grading.interactor || !evidence.actual ||
        evidence.actual->line != evidence.expected->line || evidence.input->whole_size > LARGEST_SPLIT ||
        wrong.time > SLOWEST_SPLIT) {
        return;
    }
    const Words cases = split_into_cases(open_input(wrong.test.input, grading.running).text(), context.stop);
    if (cases.size() < 2) return;

    Worker worker(context.stop);
    bool all_ran = true;
    const auto output_for = [&](size_t begin, size_t end) {
        const Words some(cases.begin() + static_cast<int64_t>(begin), cases.begin() + static_cast<int64_t>(end));
        const File input = File::holding(fmt::format("{}\n{}", some.size(), joined(some, "")));
        all_ran &= some.empty() || !is_failure(grade(worker, grading, solution, {.input = input}).verdict);
        return some.empty() ? "" : std::string(trimmed(worker.output.text())) + '\n';
    };
    const auto lines_in = [](const std::string& text) { return static_cast<size_t>(std::ranges::count(text, '\n')); };
    size_t right = 0, reaching = cases.size();  // So many cases end before the wrong line, and so many reach it.
    while (reaching - right > 1 && all_ran) {
        const size_t middle = (right + reaching) / 2;
        (lines_in(output_for(0, middle)) < static_cast<size_t>(evidence.actual->line) ? right : reaching) = middle;
    }
    const std::string whole = output_for(0, cases.size()), before = output_for(0, right),
                      through = output_for(0, reaching);
    const std::string alone = output_for(right, reaching);
    if (!all_ran || !whole.starts_with(through) || !through.starts_with(before) || through == before) return;
    if (reaching < cases.size() && whole == through) return;

    WrongCase found{
        .number = reaching, .of = cases.size(), .input = cases[right], .actual = through.substr(before.size())};
    found.expected = lines_from(open_as_text(wrong.test.answer).text(), lines_in(before), lines_in(found.actual));
    const auto alone_gives = [&](const std::string& output) {
        const auto difference =
            compare(File::holding(without_label(output)), File::holding(without_label(alone)), grading.comparison);
        return !difference || difference->kind != Difference::token;
    };
    found.is_right_alone = alone_gives(found.expected);
    if (found.is_right_alone || alone_gives(found.actual)) wrong.evidence.wrong_case = found;
}

}  // namespace judge
