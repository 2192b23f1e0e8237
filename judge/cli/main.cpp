#include "cli/commands/command.hpp"
#include "cli/report/views.hpp"

namespace judge {
namespace {

// Turns the reasons to stop that come from outside into a token: Ctrl-C, SIGTERM, SIGHUP, and a reader that has gone.
// Make one, before any other thread.
class Signals {
public:
    Signals() : listener_(catch_interrupts([this](Interrupt interrupt) { receive(interrupt); })) {}

    std::stop_token token() {
        const std::lock_guard lock(mutex_);
        return source_.get_token();
    }

    // After Ctrl-C, a fresh token. After any other reason, it throws Cancelled.
    std::stop_token resume_after_interrupt() {
        const std::lock_guard lock(mutex_);
        if (received_ != Interrupt::ctrl_c) throw Cancelled();
        received_ = Interrupt::none;
        source_ = {};
        return source_.get_token();
    }

    // If a signal has come, ends the judge by it, which tells the shell why. A lost reader counts only if it
    // `cut_short` the work.
    void end_by_signal(bool cut_short) {
        const std::lock_guard lock(mutex_);
        if (received_ != Interrupt::none && (received_ != Interrupt::lost_reader || cut_short)) die_of(received_);
    }

private:
    void receive(Interrupt interrupt) {
        const std::lock_guard lock(mutex_);
        if (received_ == Interrupt::none || (received_ == Interrupt::ctrl_c && interrupt != Interrupt::lost_reader))
            received_ = interrupt;
        source_.request_stop();
    }

    std::mutex mutex_;
    std::stop_source source_;
    Interrupt received_ = Interrupt::none;
    std::jthread listener_;
};

// The one place where errors are printed. Nothing if the work was cancelled.
std::optional<Exit> run(Words words, Signals& signals) {
    words.erase(words.begin());
    Terminal terminal;
    try {
        Context context = terminal.context();
        context.stop = signals.token();
        context.resume_after_interrupt = [&] { return signals.resume_after_interrupt(); };
        const Exit exit = dispatch(words, terminal, context);
        if (terminal.lost_output()) fail("cannot write to standard output; is the disk full?");
        return exit;
    } catch (const Cancelled&) {
        return std::nullopt;
    } catch (const std::exception& error) {
        terminal.error(error.what());
        const bool wants_json = std::ranges::find(words, "--json") < std::ranges::find(words, "--");
        if (wants_json) terminal.print(error_as_json(error.what()));
        return Exit::judge_failed;
    }
}

}  // namespace
}  // namespace judge

int main(int count, char** words) {
    judge::Signals signals;
    const std::optional<judge::Exit> exit = judge::run(judge::os::arguments(count, words), signals);
    signals.end_by_signal(!exit);  // By now, everything is cleaned up.
    return static_cast<int>(exit.value_or(judge::Exit::judge_failed));
}
