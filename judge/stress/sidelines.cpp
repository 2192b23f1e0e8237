// The searches that take turns with the plain seeds: on large inputs, and with each cross-check.
#include <list>

#include "stress/extremes.hpp"
#include "stress/search.hpp"

namespace judge {
namespace {

constexpr milliseconds TURN = 400ms;
// Of the time. With no witness, the plain seeds can only show a crash.
constexpr double SHARE_WITH_WITNESS = 5, SHARE_WITHOUT_WITNESS = 0.7, SHARE_OF_LARGE = 2.5;

struct Sideline {
    std::string words;
    double share;
    StressSetup setup;
    std::unique_ptr<SeedSearch> search;
    std::string fault;  // Why it was given up.

    bool is_ready() const { return setup.cross_check.empty() || setup.cross_checks->is_prepared(setup.cross_check); }
};

// No debug output is timed. The reference stays only if it answers the largest input in good time.
StressSetup for_large_inputs(StressSetup setup, const Extremes& extremes, Toolchain toolchain, Tester& tester,
                             const Context& context) {
    toolchain.drop_debug_macros();
    setup.solution = compile(setup.solution.source, toolchain, context.quiet());
    setup.reference_start = setup.grading.running.time_limit / 2;
    const bool can_decide = !setup.grading.comparison.many_answers || setup.grading.checker;
    if (!setup.maker.reference ||
        (can_decide &&
         tester.is_answered(extremes.input(Genes(extremes.choices.size()), 1, 0, tester).text, setup.reference_start)))
        return setup;
    setup.maker.reference.reset();
    setup.grading.checker.reset();
    return setup;
}

std::list<Sideline> sidelines_of(StressSetup usual, const Toolchain& toolchain, const Context& context) {
    usual.keeps_to_known_bounds = true;
    std::list<Sideline> all;
    const auto add = [&](const StressSetup& setup, const char* kind, double CrossCheck::*share) {
        for (const CrossCheck& check : CROSS_CHECKS) {
            if (check.*share == 0 || (check.yields_to_answer && setup.maker.reference)) continue;
            all.emplace_back(Sideline{fmt::format("{} on {{}} {}inputs", check.words, kind), check.*share, setup});
            all.back().setup.cross_check = check.name;
        }
    };
    add(usual, "", &CrossCheck::share);
    if (usual.has_most_size || !usual.variants.empty() || !(usual.maker.generator || usual.maker.description))
        return all;
    failure_of([&] {  // A generator need not be able to print them.
        Tester tester(usual, context.stop, Start::plain, 0, {Clock::now()});
        const std::shared_ptr<const Extremes> extremes = extremes_of(tester);
        const StressSetup large = for_large_inputs(usual, *extremes, toolchain, tester, context);
        const auto first = all.insert(all.end(), Sideline{"{} large inputs", SHARE_OF_LARGE, large});
        add(large, "large ", &CrossCheck::large_share);
        for (auto line = first; line != all.end(); ++line)
            line->setup.source = std::make_shared<LargeInputs>(extremes, large);
    });
    return all;
}

void take_turn(Sideline& line, int jobs, Context& context) {
    SeedSearch& search = *line.search;
    const std::string& check = line.setup.cross_check;
    search.is_over = !check.empty() && !line.setup.cross_checks->applies(check);
    if (search.is_over) return;
    search.deadline.end = std::max(search.deadline.end, Clock::now() + TURN);
    if (check == "sanitizer" && search.tally.runs == 0 && !line.setup.stored.empty()) {
        search.found.failure =
            try_stored(line.setup, std::exchange(line.setup.stored, {}), 0, {Clock::now()}, context).failure;
    }
    if (!search.found.failure) search.run_until(Clock::now() + TURN, jobs);
}

void note_what_was_tried(const std::list<Sideline>& sidelines, Hunt& hunt, Tally& tally, Notes& notes) {
    for (const Sideline& line : sidelines) {
        const Tally& own = line.search->tally;
        const CrossCheck* check = find_by(CROSS_CHECKS, &CrossCheck::name, line.setup.cross_check);
        std::string reason = check != nullptr ? line.setup.cross_checks->why_left_out(check->name) : "";
        if (reason.empty())
            reason = !line.fault.empty()                      ? line.fault
                     : !line.search->is_over && own.runs == 0 ? "the time ran out"
                     : own.checked == 0                       ? own.cause
                                                              : "";
        tally.overloaded += own.overloaded;
        if (!reason.empty()) {
            notes.caveat(fmt::format("left out {}: {}", check != nullptr ? check->words : "large inputs",
                                     split(reason, '\n')[0]));
        } else if (own.checked > 0) {
            hunt.tried.push_back(fmt::format(fmt::runtime(line.words), own.checked));
        }
    }
}

}  // namespace

Hunt take_turns(SeedSearch& plain, StressSetup& setup, const SeedRange& seeds, const Toolchain& toolchain,
                Context& context) {
    const auto is_late = [&] { return seeds.time ? Clock::now() >= plain.deadline.end : plain.is_over; };
    const ScopeGuard frees_the_cores([checks = setup.cross_checks] { checks->give_up_builds(); });
    std::list<Sideline> sidelines;
    plain.found.interrupted = !context.finishes([&] {
        if (is_late() && seeds.time_includes_stored) return;
        setup.cross_checks->prepare_in_background();
        sidelines = sidelines_of(setup, toolchain, context);
    });
    for (Sideline& line : sidelines) {
        line.search =
            std::make_unique<SeedSearch>(line.setup, SeedRange{seeds.first, seeds.count, TURN, false, true}, context);
        line.search->deadline = plain.deadline;
    }
    // The turn goes to the one that is furthest behind its share. Unless the user set the time, each gets one at least.
    const double plain_share = setup.has_witness() ? SHARE_WITH_WITNESS : SHARE_WITHOUT_WITNESS;
    while (!plain.found.failure && !plain.found.interrupted) {
        Sideline* next = nullptr;
        double least = plain.is_over || is_late() ? INFINITY : seconds(plain.found.time) / plain_share;
        bool awaits_build = false;
        for (Sideline& line : sidelines) {
            const milliseconds spent = line.search->found.time;
            if (line.search->is_over || (is_late() && (seeds.time_includes_stored || spent > 0ms))) continue;
            awaits_build |= !line.is_ready();
            if (!line.is_ready() || seconds(spent) / line.share >= least) continue;
            least = seconds(spent) / line.share;
            next = &line;
        }
        const int jobs = std::max(1, setup.grading.running.jobs - (awaits_build ? 1 : 0));
        if (next != nullptr) {
            next->fault = failure_of(
                [&] { plain.found.interrupted = !context.finishes([&] { take_turn(*next, jobs, context); }); });
            Hunt& found = next->search->found;
            next->search->is_over |= !next->fault.empty();
            plain.found.interrupted |= found.interrupted;
            if (!found.failure) continue;
            setup = next->setup;
            found.is_from_sideline = true;
            return found;
        }
        if (std::isfinite(least)) {
            plain.run_until(Clock::now() + 2 * TURN, jobs);
        } else if (awaits_build) {
            plain.found.interrupted = !context.finishes([&] {
                sleep_for(TURN / 20, context.stop);
                throw_if_stopped(context.stop);
            });
        } else {
            break;
        }
    }
    if (!plain.found.failure) note_what_was_tried(sidelines, plain.found, plain.tally, setup.passed_over);
    return plain.found;
}

}  // namespace judge
