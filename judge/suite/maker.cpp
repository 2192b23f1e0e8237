#include "suite/maker.hpp"

#include <cmath>
#include <random>

#include "compile/includes.hpp"
#include "input/read.hpp"
#include "input/write.hpp"
#include "process/parallel.hpp"
#include "support/decode.hpp"

namespace judge {
namespace {

constexpr uint64_t SIZE_CYCLE = 100, MOST_FILTERED = 200;
constexpr Bytes SHOWN_INPUT{400};

std::string with_input(const std::string& said, const File& input) {
    return fmt::format("{}\nthe input:\n{}{}", trimmed(said), input.text(0, SHOWN_INPUT.count),
                       input.size() > SHOWN_INPUT ? "..." : "");
}

// How a program went wrong, if it did.
std::optional<std::string> fault_of(const Run& run, Bytes printed, const Limits& limits) {
    if (printed > limits.output || run.stop == Stop::output) {
        return fmt::format("wrote more than {} (--output-limit allows more)", size_text(limits.output));
    }
    return run.succeeded() ? std::nullopt : std::optional(describe(run));
}

// Leaves the answer in the worker's output.
void run_reference(const TestMaker& maker, Worker& worker, const File& input, const std::string& origin) {
    const auto fail_reference = [&](const std::string& what, const std::string& said, Stop stop = Stop::none) {
        ReferenceFailed failure(fmt::format("the reference {} {}, on {}:\n{}", shown(maker.reference->source), what,
                                            origin,
                                            trimmed(with_input(replaced(said, maker.reference->names), input))));
        failure.timed_out = stop == Stop::cpu || stop == Stop::wall;
        throw ReferenceFailed(failure);
    };
    if (maker.interactor) {
        const Launch launch{.command = maker.reference->command(maker.limits), .limits = maker.limits};
        const Dialogue dialogue = hold_dialogue(worker, *maker.interactor, launch, input, nullptr);
        const auto fault = fault_of(dialogue.solution, dialogue.solution_output, maker.limits);
        if (fault && !dialogue.interactor_decided)
            fail_reference(*fault, dialogue.solution.errors, dialogue.solution.stop);
        const Result word = verdict_of(worker, *maker.interactor, dialogue.interactor);
        if (word.verdict != Verdict::AC) fail_reference("was rejected by the interactor", word.message);
        return;
    }
    // In a problem with file I/O, a reference may use either the files or the standard streams.
    const auto& [input_file, output_file] = std::tie(maker.running.input_file, maker.running.output_file);
    const Run run =
        worker.run(maker.reference->command(maker.limits), maker.limits,
                   {.standard = &input, .named = input_file.empty() ? nullptr : &input, .name = input_file});
    if (!output_file.empty()) worker.take_output_from(output_file);
    const auto stray = worker.output.end() == 0 ? worker.stray_file({input_file, output_file}) : std::nullopt;
    if (stray) {
        fail_reference(
            fmt::format("wrote {} instead of printing; if the problem uses files, pass --input-file and --output-file",
                        *stray),
            run.errors);
    }
    if (const auto fault = fault_of(run, worker.output.size(), maker.limits))
        fail_reference(*fault, run.errors, run.stop);
}

std::string described_input(const Description& description, const Words& arguments, uint64_t attempt,
                            const std::stop_token& stop) {
    std::vector<uint64_t> numbers;
    for (const std::string& word : arguments) {
        if (word == "largest") continue;
        const std::optional<int64_t> number = parse_number<int64_t>(word);
        if (number.value_or(-1) < 0)
            fail("a description takes a seed, then a size or the word largest; found \"{}\"", word);
        numbers.push_back(*number);
    }
    const uint64_t seed = numbers.empty() ? 0 : numbers[0];
    if (numbers.size() < 2 && !contains(arguments, "largest"))
        return input_for_seed(description, seed, {}, attempt).text;
    Style style = largest_style(description);
    if (numbers.size() > 1) style.reach.size = static_cast<int64_t>(numbers[1]);
    return write_input(description, style, seed + (attempt << 32), stop).text;
}

bool uses_testlib(const Path& generator, const Toolchain& toolchain) {
    if (!is_file(generator) || language_of(generator) == nullptr) return false;
    const Sources sources = sources_of(generator, search_path(toolchain.flags));
    return sources.system_headers.contains("testlib.h") ||
           std::ranges::count(sources.files, "testlib.h", &Path::filename) > 0;
}

}  // namespace

File TestMaker::generate(Worker& worker, const Words& arguments, const Words& environment) const {
    for (uint64_t attempt = 0; !generator; ++attempt) {  // The validator filters what a description cannot say.
        File input = File::holding(described_input(*description, arguments, attempt, worker.runner.token()));
        if (attempt == MOST_FILTERED || !validation_error(worker, input)) return input;
    }
    Command command = generator->command(limits).with(arguments);
    append(command.environment, environment);
    const Run run = worker.run(command, limits);
    if (const auto fault = fault_of(run, worker.output.size(), limits)) {
        fail_helper("generator", *generator, fmt::format("{}, given {}", *fault, shell_line(arguments)), run.errors);
    }
    return running.raw_input ? std::move(worker.output) : decoded(std::move(worker.output));
}

std::optional<std::string> TestMaker::validation_error(Worker& worker, const File& input, const Test& test) const {
    if (description && (generator || !test.input.empty())) {
        if (std::optional<std::string> fault = fault_in(input.text(), *description)) return fault;
    }
    for (const Program& validator : validators) {
        Command command = validator.command(limits);
        for (const auto& [name, arguments] : test.validator_arguments) {
            if (name.empty() || validator.source.stem() == Path(name).stem()) append(command.arguments, arguments);
        }
        const Run run = worker.run(command, limits, {.standard = &input});
        if (run.stop != Stop::none) fail_helper("validator", validator, describe(run), run.errors);
        if (run.exit_code == 42 || (run.succeeded() && !validators_must_say_42)) continue;
        const std::string said(
            run.succeeded() ? "the validator exited with code 0, and only 42 means valid in this format"
                            : trimmed(worker.output.text(0, sizeof(Chunk)) + replaced(run.errors, validator.names)));
        return (validators.size() > 1 ? shown(validator.source) + ": " : "") +
               (said.empty() ? "the validator " + describe(run) : said);
    }
    return std::nullopt;
}

std::optional<File> TestMaker::answer(Worker& worker, const File& input, const Words& arguments,
                                      const Test& test) const {
    if (const std::optional<std::string> cause = validation_error(worker, input, test)) {
        const std::string maker =
            generator ? "the generator " + shown(generator->source) + " printed" : "the description gave";
        const bool by_description = description && fault_in(input.text(), *description);
        const std::string judge = by_description          ? "the description"
                                  : validators.size() > 1 ? "a validator"
                                                          : shown(validators[0].source);
        throw InvalidInput(fmt::format("{} an input that {} rejects, given {}:\n{}", maker, judge,
                                       shell_line(arguments), trimmed(with_input(*cause, input))));
    }
    if (!reference) return std::nullopt;
    run_reference(*this, worker, input, "the input for " + shell_line(arguments));
    return decoded(std::move(worker.output), answer_is_for_checker ? LastNewline::add : LastNewline::leave);
}

TestMaker make_test_maker(const Settings& settings, const Context& context, Bytes output) {
    const MakerSources& sources = settings.makers;
    // A Kattis interactor gives its verdict alone, and writes nothing that could be an answer.
    const bool can_answer = settings.referees.interactor.empty() || settings.referees.protocol == Protocol::testlib;
    Paths paths = {sources.generator, can_answer ? sources.reference : ""};
    append(paths, sources.validator.empty() ? sources.more_validators : Paths{sources.validator});
    std::vector<std::optional<Program>> programs(paths.size());
    for_each_in_parallel(settings.running.jobs, paths.size(), [&](size_t i) {
        const std::array roles = {"generator", "reference", "validator"};
        programs[i] = compile_helper(paths[i], roles[std::min<size_t>(i, 2)], settings.toolchain, context);
    });
    TestMaker maker{.generator = programs[0],
                    .reference = programs[1],
                    .description = description_in(settings),
                    .running = settings.running,
                    .limits = helper_limits(settings.running, output),
                    .answer_is_for_checker = !settings.referees.checker.empty(),
                    .validators_must_say_42 = sources.validator.empty() && sources.validators_must_say_42};
    for (size_t i = 2; i < programs.size(); ++i) maker.validators.push_back(*programs[i]);
    if (maker.reference && !settings.referees.interactor.empty())
        maker.interactor = prepare_grading(settings, context).interactor;
    return maker;
}

std::optional<Description> description_in(const Settings& settings) {
    if (settings.makers.description.empty()) return std::nullopt;
    Description description = parse_description(settings.makers.description);
    input_for_seed(description, 0, {});  // Some contradictions show only when an input is written.
    return description;
}

void require_generator(const Target& target) {
    if (!target.settings.makers.generator.empty() || !target.settings.makers.description.empty()) return;
    const Path folder = target.problem.folder;
    if (const Path bare = find_helper(folder, "gen"); !bare.empty()) {
        fail("{} is still the template; make it print this problem's inputs", shown(bare));
    }
    fail("no generator; write gen.cpp or gen.py in {}, or pass --gen or --input", folder.string());
}

SeedArguments::SeedArguments(const Settings& settings, const Words& more, int64_t most_size)
    : pattern_(settings.makers.generator_arguments), most_size_(most_size) {
    append(pattern_, more);
    if (contains(joined(pattern_, " "), "{seed}")) return;
    // testlib seeds itself from all its arguments, and its generators count their own from the first.
    const bool goes_last = uses_testlib(settings.makers.generator, settings.toolchain);
    pattern_.insert(goes_last ? pattern_.end() : pattern_.begin(), "{seed}");
}

Words SeedArguments::operator()(uint64_t seed) const {
    // It grows from 1 over each hundred seeds. It follows from the seed alone, so a seed can be replayed.
    const int64_t size = std::llround(std::pow(most_size_, static_cast<double>(seed % SIZE_CYCLE) / (SIZE_CYCLE - 1)));
    Words arguments;
    for (const std::string& word : pattern_) {
        arguments.push_back(replaced(replaced(word, "{seed}", std::to_string(seed)), "{size}", std::to_string(size)));
    }
    return arguments;
}

uint64_t fresh_seed() { return std::random_device()() % 10'000'000 * SIZE_CYCLE; }

}  // namespace judge
