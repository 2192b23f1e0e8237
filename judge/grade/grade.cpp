#include "grade/grade.hpp"

#include <csignal>

#include "grade/compare.hpp"
#include "grade/referee.hpp"
#include "process/dialogue.hpp"

namespace judge {
namespace {

constexpr int64_t SAMPLE_BYTES = 4 * KB;

// One call of grade().
struct Trial {
    Worker& worker;
    const Rules& rules;
    const Case& test;
    Limits limits;
    Launch launch;
};

bool was_idle(const Outcome& outcome) { return outcome.stop == Stop::wall && outcome.cpu < outcome.wall / 10; }

Ruling time_out(const Outcome& outcome, const Limits& limits, int64_t output_bytes) {
    if (was_idle(outcome)) {
        return {Verdict::TLE, fmt::format("idle: it slept or waited for {:.1f} s", seconds(outcome.wall))};
    }
    if (outcome.cpu <= limits.cpu) {
        return {Verdict::TLE, fmt::format("still running after {:.1f} s, of which {:.1f} s were CPU time",
                                          seconds(outcome.wall), seconds(outcome.cpu))};
    }
    return {Verdict::TLE, fmt::format("busy: over the limit of {:g} s of CPU time{}", seconds(limits.cpu),
                                      output_bytes > MB ? ", after printing " + size_text(output_bytes) : "")};
}

// The verdict that the run earns whatever it printed: AC if it kept to its limits and ended cleanly.
Graded grade_conduct(const Outcome& outcome, const Limits& limits, int64_t output_bytes) {
    Ruling ruling{Verdict::AC, ""};
    if (output_bytes >= limits.file_bytes || outcome.signal == SIGXFSZ) {
        ruling = {Verdict::OLE, "wrote more than " + size_text(limits.file_bytes - 1)};
    } else if (outcome.memory_kb > limits.memory_kb) {
        ruling = {Verdict::MLE, "used more than " + size_text(limits.memory_kb * KB) + ", stack included"};
    } else if (outcome.cpu > limits.cpu || outcome.stop == Stop::cpu || outcome.stop == Stop::wall) {
        ruling = time_out(outcome, limits, output_bytes);
    } else if (!outcome.succeeded()) {
        ruling = {Verdict::RE, describe(outcome)};
    }
    Graded graded{ruling.verdict, ruling.message, outcome.cpu, outcome.memory_kb};
    graded.crashed = graded.verdict == Verdict::RE && outcome.signal != 0;
    if (graded.verdict == Verdict::TLE && outcome.stop != Stop::cpu) {
        graded.doubt = was_idle(outcome) ? Doubt::idle : Doubt::borderline;
    }
    graded.evidence.errors = outcome.errors;
    return graded;
}

void overrule(Graded& graded, Ruling ruling) {
    graded.verdict = ruling.verdict;
    graded.message = std::move(ruling.message);
    graded.crashed = false;
    graded.doubt = Doubt::none;
}

Ruling ask_checker(const Trial& trial, const File& output) {
    const Options& options = trial.rules.options;
    const Referee checker{"checker", *trial.rules.checker, options.protocol, trial.worker.partner_folder.emptied()};
    const File no_answer = File::scratch();
    const File& answer = trial.test.answer != nullptr ? *trial.test.answer : no_answer;
    const int standard_input = options.protocol == Protocol::kattis ? output.rewound() : -1;
    return checker.ruling(trial.worker.partner.run({checker.checker_command(trial.test.input, output, answer),
                                                    helper_limits(options), checker.folder, standard_input}));
}

void grade_output(const Trial& trial, const File& output, Graded& graded) {
    if (trial.test.answer == nullptr) return overrule(graded, {Verdict::unjudged, "no answer to compare with"});
    const File& answer = *trial.test.answer;
    if (trial.rules.checker) {
        overrule(graded, ask_checker(trial, output));
        if (graded.verdict != Verdict::AC && answer.size() > 0) graded.evidence.answer = sample_of(answer);
        return;
    }
    const auto [verdict, difference] = compare(answer, output, trial.rules.options.comparison);
    graded.loose_layout = verdict == Verdict::AC && difference;
    if (verdict == Verdict::AC) return;
    graded.evidence.expected = excerpt_at(answer, difference->expected_offset);
    const Excerpt& place = graded.evidence.actual.emplace(excerpt_at(output, difference->actual_offset));
    overrule(graded,
             {verdict, fmt::format("line {}, column {}: {}", place.line, place.column, difference->description)});
}

Graded grade_batch(const Trial& trial) {
    const Options& options = trial.rules.options;
    const int64_t answer_bytes = trial.test.answer != nullptr ? trial.test.answer->size() : 0;
    std::optional<File> roomy;
    if (answer_bytes > MB) roomy = File::scratch(answer_bytes + answer_bytes / 4);
    File& standard_output = roomy ? *roomy : trial.worker.output;
    const auto [outcome, named_output] =
        attempt(trial.worker, trial.launch, options, trial.test.input, standard_output);
    const File& output = named_output ? *named_output : standard_output;

    Graded graded = grade_conduct(outcome, trial.limits, output.size());
    if (graded.verdict == Verdict::AC && !options.output_file.empty() && !named_output) {
        overrule(graded, {Verdict::WA, "it did not write " + options.output_file});
    } else if (graded.verdict == Verdict::AC) {
        grade_output(trial, output, graded);
    }
    if (graded.verdict != Verdict::AC) {
        if (roomy) require_disk_space(trial.worker.folder.emptied());
        if (!graded.evidence.actual) graded.evidence.output = sample_of(output);
    }
    if (trial.test.whole_output != nullptr) *trial.test.whole_output = output.text(0, 16 * MB);
    return graded;
}

Graded grade_interactive(Trial trial) {
    Worker& worker = trial.worker;
    const Options& options = trial.rules.options;
    const Referee interactor{"interactor", *trial.rules.interactor, options.protocol, worker.partner_folder.emptied()};
    trial.launch.folder = worker.folder.emptied();
    const Dialogue dialogue = converse({worker.runner, trial.launch},
                                       {worker.partner,
                                        {interactor.interactor_command(trial.test.input, trial.test.answer),
                                         helper_limits(options), interactor.folder}},
                                       interactor.accepting_code(), worker.number);

    Graded graded = grade_conduct(dialogue.solution, trial.limits, dialogue.solution_bytes);
    const bool solution_failed = graded.verdict != Verdict::AC;
    if (!solution_failed || dialogue.interactor_decided || dialogue.solution.stop == Stop::asked) {
        if (graded.verdict != Verdict::OLE) {
            Ruling ruling = interactor.ruling(dialogue.interactor);
            if (ruling.verdict != Verdict::AC || !solution_failed) overrule(graded, std::move(ruling));
        }
    } else if (was_idle(dialogue.solution)) {
        if (dialogue.interactor.cpu > dialogue.solution.wall * 3 / 4) {
            blame(interactor.role, interactor.program, "kept the solution waiting until it timed out",
                  dialogue.interactor.errors);
        }
        graded.message += "; did it flush its output after each line?";
    }
    if (graded.verdict == Verdict::AC && trial.rules.checker && options.protocol == Protocol::testlib) {
        const fs::path written = interactor.interactor_output();
        worker.output.clear();
        if (is_file(written)) worker.output.write(File::open(written));
        overrule(graded, ask_checker(trial, worker.output));
    }
    graded.evidence.dialogue = dialogue.transcript;
    if (trial.test.whole_output != nullptr) *trial.test.whole_output = dialogue.transcript;
    return graded;
}

}  // namespace

Rules make_rules(const Options& options, const Events& events) {
    if (options.interactive && options.interactor.empty()) {
        fail("this problem is interactive; write an interactor, and name it in problem.toml or with --interactor");
    }
    Rules rules{options, {}, {}};
    if (!options.checker.empty()) rules.checker = compile_helper(options.checker, "checker", options.toolchain, events);
    if (!options.interactor.empty()) {
        rules.interactor = compile_helper(options.interactor, "interactor", options.toolchain, events);
    }
    return rules;
}

Sample sample_of(const File& file) { return {file.text(0, SAMPLE_BYTES), file.size()}; }

Graded grade(Worker& worker, const Rules& rules, const Program& solution, const Case& test) {
    const Limits limits = solution_limits(rules.options, test.answer != nullptr ? test.answer->size() : 0);
    Trial trial{worker, rules, test, limits, {solution.command, limits, {}}};
    if (test.crowded) trial.launch.limits.cpu += limits.cpu / 2;
    Graded graded = rules.interactor ? grade_interactive(trial) : grade_batch(trial);
    if (graded.verdict == Verdict::AC) {
        graded.evidence = {};
    } else {
        graded.evidence.input = sample_of(test.input);
    }
    return graded;
}

}  // namespace judge
