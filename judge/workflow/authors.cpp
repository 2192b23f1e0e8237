#include "workflow/authors.hpp"

#include <algorithm>
#include <cmath>

#include "problem/decode.hpp"
#include "process/parallel.hpp"

namespace judge {
namespace {

constexpr uint64_t SIZE_CYCLE = 100;
constexpr int64_t SHOWN_INPUT_BYTES = 400;

// Grows from 1 to `most` over each hundred seeds. It follows from the seed alone, so a seed can be replayed.
int64_t size_for(uint64_t seed, int64_t most) {
    return std::llround(std::pow(most, static_cast<double>(seed % SIZE_CYCLE) / (SIZE_CYCLE - 1)));
}

std::string with_input(const std::string& said, const File& input) {
    const std::string start = input.text(0, SHOWN_INPUT_BYTES) + (input.size() > SHOWN_INPUT_BYTES ? "..." : "");
    return fmt::format("{}\nthe input:\n{}", trimmed(said), start);
}

void decode_in_place(File& file, LastNewline last_newline) {
    if (const std::optional<File> clean = decoded(file, last_newline)) {
        file.clear();
        file.write(*clean);
    }
}

void solve(Worker& worker, const Authors& authors, const File& input, File& answer, std::string_view origin) {
    // In a problem with file I/O, a reference may use either the files or the standard streams.
    const Launch launch{authors.reference->command, helper_limits(authors.options), {}, input.rewound()};
    const auto [outcome, named_output] = attempt(worker, launch, authors.options, input, answer);
    if (!outcome.succeeded()) {
        blame("reference", *authors.reference, fmt::format("{}, on {}", describe(outcome), origin),
              with_input(outcome.errors, input));
    }
    if (named_output) {
        answer.clear();
        answer.write(*named_output);
    }
    decode_in_place(answer, authors.options.checker.empty() ? LastNewline::leave : LastNewline::add);
}

}  // namespace

Authors make_authors(const Options& options, const Events& events) {
    Authors authors{options, {}, {}, {}};
    const fs::path reference = options.interactor.empty() ? options.reference : "";
    const std::array roles = {std::tuple("generator", &options.generator, &authors.generator),
                              std::tuple("validator", &options.validator, &authors.validator),
                              std::tuple("reference", &reference, &authors.reference)};
    in_parallel(options.jobs, roles.size(), [&](Tasks& tasks) {
        for (uint64_t i = 0; tasks.take(i);) {
            const auto& [role, source, program] = roles[i];
            if (!source->empty()) *program = compile_helper(*source, role, options.toolchain, events);
        }
    });
    return authors;
}

Words generator_arguments(const Options& options, const Words& more, uint64_t seed, int64_t most_size) {
    Words pattern = options.generator_arguments, arguments;
    append(pattern, more);
    if (!contains(joined(pattern, " "), "{seed}")) arguments.push_back(std::to_string(seed));
    for (const std::string& word : pattern) {
        const std::string seeded = replaced(word, "{seed}", std::to_string(seed));
        arguments.push_back(replaced(seeded, "{size}", std::to_string(size_for(seed, most_size))));
    }
    return arguments;
}

void generate(Worker& worker, const Authors& authors, const Words& arguments, File& input, const Words& environment) {
    Command command = authors.generator->command.with(arguments);
    append(command.environment, environment);
    input.clear();
    const Outcome outcome =
        worker.runner.run({command, helper_limits(authors.options), worker.folder.emptied(), -1, input.fd()});
    if (!outcome.succeeded()) {
        blame("generator", *authors.generator, fmt::format("{}, given {}", describe(outcome), shell_line(arguments)),
              outcome.errors);
    }
    if (!authors.options.raw_input) decode_in_place(input, LastNewline::add);
}

std::optional<std::string> objection(Worker& worker, const Authors& authors, const File& input) {
    if (!authors.validator) return std::nullopt;
    const Outcome outcome = worker.runner.run(
        {authors.validator->command, helper_limits(authors.options), worker.folder.emptied(), input.rewound()});
    if (outcome.stop != Stop::none) blame("validator", *authors.validator, describe(outcome), outcome.errors);
    if (outcome.succeeded() || outcome.exit_code == 42) return std::nullopt;
    const std::string_view said = trimmed(outcome.errors);
    return said.empty() ? "the validator " + describe(outcome) : std::string(said);
}

void complete_test(Worker& worker, const Authors& authors, const Words& arguments, const File& input, File& answer) {
    if (const std::optional<std::string> cause = objection(worker, authors, input)) {
        blame("generator", *authors.generator,
              fmt::format("printed an input that {} rejects, given {}", shown(authors.validator->source),
                          shell_line(arguments)),
              with_input(*cause, input));
    }
    if (authors.reference) solve(worker, authors, input, answer, "the generator's input for " + shell_line(arguments));
}

}  // namespace judge
