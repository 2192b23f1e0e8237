#include "grade/referee.hpp"

namespace judge {
namespace {

std::optional<Verdict> verdict_for(int exit_code, Protocol protocol) {
    if (protocol == Protocol::kattis) {
        return exit_code == 42 ? Verdict::AC : exit_code == 43 ? std::optional(Verdict::WA) : std::nullopt;
    }
    switch (exit_code) {
        case 0: return Verdict::AC;
        case 1: return Verdict::WA;
        case 2:
        case 4:
        case 8: return Verdict::PE;
        default: return std::nullopt;
    }
}

Command kattis_command(const Referee& referee, const File& input, const File* answer) {
    return referee.program.command.with(
        {input.path(), answer != nullptr ? answer->path() : "/dev/null", referee.folder / ""});
}

}  // namespace

int Referee::accepting_code() const { return protocol == Protocol::kattis ? 42 : 0; }

Command Referee::checker_command(const File& input, const File& output, const File& answer) const {
    if (protocol == Protocol::kattis) return kattis_command(*this, input, &answer);
    return program.command.with({input.path(), output.path(), answer.path()});
}

Command Referee::interactor_command(const File& input, const File* answer) const {
    if (protocol == Protocol::kattis) return kattis_command(*this, input, answer);
    const Command command = program.command.with({input.path(), interactor_output()});
    return answer != nullptr ? command.with({answer->path()}) : command;
}

Ruling Referee::ruling(const Outcome& outcome) const {
    const fs::path feedback = folder / "judgemessage.txt";
    const std::string written =
        protocol == Protocol::kattis && is_file(feedback) ? File::open(feedback).text(0, 4 * KB) : "";
    const std::optional<Verdict> verdict = verdict_for(outcome.exit_code, protocol);
    // Python reports an uncaught exception with exit code 1, which is also testlib's wrong answer.
    if (outcome.exit_code == 1 && contains(outcome.errors, "Traceback (most recent call last):")) {
        blame(role, program, "crashed", outcome.errors);
    }
    if (outcome.stop != Stop::none || outcome.signal != 0) blame(role, program, describe(outcome), outcome.errors);
    if (!verdict) {
        const bool other_convention = verdict_for(outcome.exit_code, Protocol::kattis).has_value();
        blame(role, program, "failed: it " + describe(outcome) + (other_convention ? "; try --protocol kattis" : ""),
              written + outcome.errors);
    }
    std::string message(trimmed(written.empty() ? outcome.errors : written).substr(0, 4 * KB));
    if (message.empty() && *verdict != Verdict::AC) message = fmt::format("rejected by the {}", role);
    return {*verdict, message};
}

}  // namespace judge
