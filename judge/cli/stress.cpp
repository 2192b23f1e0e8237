#include "cli/commands.hpp"
#include "report/json.hpp"
#include "report/stress_view.hpp"

namespace judge {
namespace {

constexpr milliseconds DEFAULT_TIME(10'000);

// `judge test` on the saved input, or if it could not be saved, `judge stress` on its seed.
std::string replay_command(const Arguments& arguments, const StressReport& report) {
    if (!report.reduction && report.saved.empty()) return "";
    const Selection& selection = arguments.selection;
    const auto as_operand = [](const std::string& path) { return path.starts_with('-') ? "./" + path : path; };
    const bool saved = !report.saved.empty();
    Words words = {"judge", saved ? "test" : "stress", as_operand(selection.target)};
    if (saved) words.push_back(as_operand(shown(report.saved)));
    if (!selection.problem.empty()) append(words, {"--problem", selection.problem});
    for (const Assignment& flag : selection.flags) {
        if (flag.flag() == "--jobs" || (saved && flag.setting->scope == Scope::stressing)) continue;
        words.push_back(flag.flag());
        if (!flag.setting->value_name.empty()) words.push_back(flag.value.text);
    }
    if (saved) return shell_line(words);
    append(words, {"--seed", std::to_string(report.hunt.failure->seed), "--runs", "1", "--max-size",
                   std::to_string(arguments.most_size.value_or(USUAL_MOST_SIZE)), "--"});
    append(words, arguments.rest);
    return shell_line(words);
}

}  // namespace

Exit stress_command(const Arguments& arguments, Terminal& terminal, const Context& context) {
    StressPlan plan{.seeds = {.first = arguments.seed ? *arguments.seed : fresh_seed(),
                              .count = arguments.count.value_or(UINT64_MAX),
                              .time = arguments.time},
                    .generator_arguments = arguments.rest,
                    .most_size = arguments.most_size ? std::optional<int64_t>(*arguments.most_size) : std::nullopt,
                    .slowest = arguments.slowest,
                    .shrink_budget = arguments.shrink_time.value_or(DEFAULT_TIME),
                    .save_folder = arguments.output};
    if (!arguments.count && !arguments.time) plan.seeds.time = arguments.slowest ? 3 * DEFAULT_TIME : DEFAULT_TIME;
    const StressReport report = stress(resolve(arguments.selection), plan, context);
    const std::string replay = replay_command(arguments, report);
    arguments.json ? terminal.print(as_json(report, replay)) : print_report(terminal, report, replay);
    return is_failure(report.verdict) ? Exit::solution_failed : Exit::ok;
}

}  // namespace judge
