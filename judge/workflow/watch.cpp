#include "workflow/watch.hpp"

#include <thread>

#include "compile/compile.hpp"
#include "problem/language.hpp"
#include "process/cancel.hpp"
#include "workflow/suite.hpp"

namespace judge {
namespace {

constexpr milliseconds POLL_EVERY(40);

// Changes whenever anything that a round reads does. Polling it follows renames and new files without more ado, and
// also works on WSL's Windows drives, where inotify is silent.
std::string snapshot(const Selection& selection, const std::vector<fs::path>& places) {
    std::string state;
    const auto note = [&](const fs::path& file) { state += file.string() + stamp_of(file); };
    try {
        const Target target = resolve(selection);
        const Options& options = target.options;
        if (target.problem) note(target.problem->settings_file());
        for (const Test& test : stored_tests(target, places).tests) {
            note(test.input);
            note(test.answer);
        }
        std::vector<fs::path> programs = {target.source, options.checker, options.interactor};
        if (target.problem && !target.problem->recipes.empty())
            append(programs, {options.generator, options.reference});
        for (const fs::path& program : programs) {
            note(program);
            if (language_of(program) == nullptr) continue;
            for (const fs::path& file : sources_of(program, header_path(options.toolchain)).files) note(file);
        }
    } catch (const std::runtime_error& error) {
        state += error.what();
    }
    return state;
}

}  // namespace

void watch(const Selection& selection, const std::vector<fs::path>& places, const std::function<void()>& round) {
    const auto look = [&] {  // With very many tests, it looks less often.
        const auto before = Clock::now();
        std::string state = snapshot(selection, places);
        return std::pair(state, std::max<Clock::duration>(POLL_EVERY, 5 * (Clock::now() - before)));
    };
    for (std::string seen = look().first;;) {
        std::jthread lookout([&](const std::stop_token& token) {
            for (auto last = look(); !token.stop_requested() && last.first == seen; last = look()) {
                std::this_thread::sleep_for(last.second);
            }
            cancel();
        });
        try {
            round();
            while (true) sleep_for(std::chrono::hours(1));
        } catch (const Cancelled&) {
            lookout.request_stop();
            lookout.join();
            if (!resume()) throw;
        }
        do {  // An editor saves in several steps. Wait for the last.
            seen = look().first;
            sleep_for(POLL_EVERY);
        } while (look().first != seen);
    }
}

}  // namespace judge
