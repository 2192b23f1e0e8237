#include "process/dialogue.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

#include "process/cancel.hpp"
#include "process/parallel.hpp"

namespace judge {
namespace {

// How long an interactor has to reach a verdict of its own before it learns that the solution broke off.
constexpr milliseconds GRACE(400);
// Passing lines on takes time that is not the solution's. Each turn adds to its wall limit, up to a multiple of it.
constexpr microseconds TIME_A_TURN(500);
constexpr int MOST_WALL_STRETCH = 10;
constexpr size_t TRANSCRIPT_BYTES = 2 * KB;

struct Transcript {
    std::string text;
    char speaker = 0;
    int64_t turns = 0;

    void add(char mark, std::string_view bytes) {
        turns += mark != speaker ? 1 : 0;
        if (mark != std::exchange(speaker, mark) && !text.empty() && text.back() != '\n') text += '\n';
        for (const char c : bytes.substr(bytes.size() - std::min(bytes.size(), TRANSCRIPT_BYTES))) {
            if (text.empty() || text.back() == '\n') text += {mark, ' '};
            text += c;
        }
        if (text.size() > 4 * TRANSCRIPT_BYTES) text.erase(0, text.size() - 2 * TRANSCRIPT_BYTES);
    }
};

// One direction of the talk. What is said to a program that has gone is dropped, so neither gets a SIGPIPE.
struct Channel {
    explicit Channel(char speaker_mark) : mark(speaker_mark) {
        fcntl(from.reading.get(), F_SETFL, O_NONBLOCK);
        fcntl(to.writing.get(), F_SETFL, O_NONBLOCK);
    }

    pollfd event() const {
        return pending.empty() ? pollfd{from.reading.get(), POLLIN, 0} : pollfd{to.writing.get(), POLLOUT, 0};
    }

    bool has_ended() const { return !from.reading.is_open(); }

    void relay(Transcript& transcript) {
        if (pending.empty()) {
            std::array<char, 64 * KB> buffer;
            const ssize_t count = read(from.reading.get(), buffer.data(), buffer.size());
            if (count == 0) from.reading.close();
            if (count <= 0) return;
            pending.assign(buffer.data(), count);
            transcript.add(mark, pending);
            bytes += count;
        }
        const ssize_t count = write(to.writing.get(), pending.data(), pending.size());
        if (count >= 0 || errno != EAGAIN) pending.erase(0, count >= 0 ? count : pending.size());
    }

    char mark;
    Pipe from, to;
    std::string pending;
    int64_t bytes = 0;
};

struct Party {
    Party(Speaker& speaker, Channel& hears, Channel& says, int core) : runner(speaker.runner) {
        speaker.launch.core = core;
        speaker.launch.limits.wall *= MOST_WALL_STRETCH;
        speaker.launch.input = hears.to.reading.get();
        speaker.launch.output = says.from.writing.get();
        runner.start(speaker.launch);
        hears.to.reading.close();
        says.from.writing.close();
    }

    pollfd done_event() const { return {outcome ? -1 : runner.done_fd(), POLLIN, 0}; }
    pollfd errors_event() const { return {runner.errors_fd(), POLLIN, 0}; }

    void stop(Stop why = Stop::asked) {
        if (outcome || reason != Stop::none) return;
        reason = why;
        runner.stop();
    }

    void finish() {
        outcome = runner.finish();
        if (outcome->stop == Stop::asked) outcome->stop = reason;
    }

    Runner& runner;
    std::optional<Outcome> outcome;
    Stop reason = Stop::none;
};

}  // namespace

Dialogue converse(Speaker solution_speaker, Speaker interactor_speaker, int accepting_code, int nth_core) {
    const Pinned pinned(nth_core);
    const auto wall_ends = Clock::now() + solution_speaker.launch.limits.wall;
    const milliseconds interactor_wall = interactor_speaker.launch.limits.wall;  // Counted from the solution's limit.
    Channel questions('>'), replies('<');
    Party interactor(interactor_speaker, questions, replies, pinned.core());
    Party solution(solution_speaker, replies, questions, pinned.core());
    Transcript transcript;
    Dialogue dialogue;
    std::optional<Clock::time_point> grace_ends;
    const auto is_drained = [](const Channel& channel) { return channel.has_ended() && channel.pending.empty(); };

    while (!solution.outcome || !interactor.outcome || !is_drained(questions)) {
        std::array events = {
            questions.event(),       replies.event(),           solution.done_event(),         interactor.done_event(),
            solution.errors_event(), interactor.errors_event(), pollfd{cancel_fd(), POLLIN, 0}};
        poll(events.data(), events.size(), 20);
        throw_if_cancelled();
        if (events[0].revents != 0) questions.relay(transcript);
        if (events[1].revents != 0) replies.relay(transcript);
        if (events[2].revents != 0) solution.finish();
        if (events[3].revents != 0) interactor.finish();
        if (events[4].revents != 0) solution.runner.read_errors();
        if (events[5].revents != 0) interactor.runner.read_errors();

        if (is_drained(replies)) replies.to.writing.close();
        if ((interactor.outcome || replies.has_ended()) && questions.to.writing.is_open()) {
            dialogue.interactor_decided = true;
        }
        const bool rejected =
            interactor.outcome && (interactor.outcome->exit_code != accepting_code || interactor.outcome->signal != 0);
        if (rejected || questions.bytes > solution_speaker.launch.limits.file_bytes) solution.stop();
        const auto unexcused = Clock::now() - transcript.turns * TIME_A_TURN;
        if (unexcused > wall_ends) solution.stop(Stop::wall);
        if (unexcused > wall_ends + interactor_wall) interactor.stop(Stop::wall);

        if (!grace_ends && (solution.outcome || questions.has_ended())) grace_ends = Clock::now() + GRACE;
        const bool grace_over = grace_ends && Clock::now() >= *grace_ends;
        const bool ended_well = solution.outcome && solution.outcome->succeeded();
        if (is_drained(questions) && (ended_well || grace_over)) questions.to.writing.close();
        if (grace_over && solution.outcome && !ended_well && !dialogue.interactor_decided) {
            questions.to.writing.close();
            questions.pending.clear();
            interactor.stop();
        }
    }
    dialogue.solution = *solution.outcome;
    dialogue.interactor = *interactor.outcome;
    dialogue.solution_bytes = questions.bytes;
    dialogue.transcript = std::move(transcript.text);
    return dialogue;
}

}  // namespace judge
