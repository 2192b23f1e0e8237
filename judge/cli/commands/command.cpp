#include "cli/commands/command.hpp"

namespace judge {
namespace {

// As in `judge run 1.in`, where the target is what was left out.
bool starts_with_test(const Operands& operands, MoreOperands rest) {
    const std::string& first = operands.selection.target;
    if (first.empty() || (rest != MoreOperands::test_files && rest != MoreOperands::test_names)) return false;
    const bool may_be =
        rest == MoreOperands::test_names || (is_taken(first) && (operands.rest.empty() || may_be_test(first)));
    return may_be && !is_target(first) && has_default_target();
}

}  // namespace

Words Call::all_operands() const {
    Words all = operands;
    append(all, after_dashes);
    return all;
}

Operands take_target(const Call& call, MoreOperands rest) {
    Operands operands{.selection = {.problem = call.text("--problem"), .flags = call.settings},
                      .rest = call.all_operands()};
    std::string& target = operands.selection.target;
    if (!call.operands.empty() || (!call.after_dashes.empty() && is_target(call.after_dashes[0]))) {
        target = operands.rest[0];
        operands.rest.erase(operands.rest.begin());
    }
    if (starts_with_test(operands, rest)) operands.rest.insert(operands.rest.begin(), std::exchange(target, ""));
    if (rest == MoreOperands::nothing) reject_extra(operands.rest);

    operands.target_was_chosen = target.empty();
    if (operands.target_was_chosen) {
        target = LatestSolution(operands.selection).now();
        call.terminal.print_aside("using " + visible(target) + '\n');
    }
    return operands;
}

void reject_extra(const Words& words) {
    if (words.empty()) return;
    throw UsageError(fmt::format("{} {} not expected", joined(words, " "), words.size() > 1 ? "were" : "was"));
}

}  // namespace judge
