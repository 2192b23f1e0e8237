// `judge describe`: prints the description of a source's input.
#include "cli/commands/command.hpp"
#include "cli/console/input.hpp"
#include "cli/report/views.hpp"

namespace judge {
namespace {

DescribeReport inferred_from(const Words& inputs, const Context& context) {
    if (inputs.empty())
        fail("there is no description, and no test to infer one from; give `judge add` the problem's page");
    const std::vector<Variant> variants = infer_from_samples(inputs, false, context.stop);
    if (variants.empty()) fail("no description fits the samples; write one as `input` in judge.toml");
    const std::string guess = fmt::format("all of it is inferred from {}, whose bounds are not the problem's",
                                          counted(inputs.size(), "sample"));
    return {.origin = "inferred", .description = variants[0].description.text, .doubts = {.guesses = {guess}}};
}

DescribeReport describe(const Call& call) {
    // A page can be read before there is a source.
    const bool has_target = call.text("--statement").empty() || !call.all_operands().empty() || has_default_target();
    const Target target = has_target ? resolve(take_target(call, MoreOperands::nothing).selection) : Target{};
    if (call.text("--statement").empty()) {
        const std::optional<Description> given = description_in(target.settings);
        if (!given) return inferred_from(samples_of(target.problem), call.context);
        return {.origin = target.is_described_by_page ? "read" : "given",
                .description = given->text,
                .doubts = target.doubts};
    }
    const Statement statement = read_page(named_page(call), target, call);
    if (!statement.description.empty()) return {"read", statement.description, statement.doubts};
    Words inputs = statement.samples.empty() ? samples_of(target.problem) : Words{};
    for (const statement::Sample& sample : statement.samples) inputs.push_back(sample.input);
    return inferred_from(inputs, call.context);
}

Exit run_describe(const Call& call) {
    const DescribeReport report = describe(call);
    call.has("--json") ? call.terminal.print(as_json(report)) : print_report(call.terminal, report);
    return Exit::ok;
}

}  // namespace

const Subcommand DESCRIBE_COMMAND = {
    .name = "describe",
    .summary = "Print the description of the input: given, read from a statement, or inferred",
    .examples = {"judge describe a.cpp", "judge describe --statement page.txt"},
    .operands = {TARGET_OPERAND},
    .options = {PROBLEM_OPTION, {"--statement", "FILE", "Read this page, and keep nothing; - is stdin"}, JSON_OPTION},
    .run = run_describe,
};

PageText named_page(const Call& call) {
    const std::string name = call.text("--statement");
    const auto pasted = [&] {
        InputReader reader;
        if (reader.is_typed())
            call.terminal.print_aside(fmt::format("Paste the page, then press {}.\n", os::platform().end_of_input));
        return reader.all(call.context.stop);
    };
    const std::string text = decoded(name == "-" ? pasted() : File::open(name)).text(0, LONGEST_PAGE.count + 1);
    return {name == "-" ? "the page" : name, text};
}

Statement read_page(const PageText& page, const Target& target, const Call& call) {
    if (trimmed(page.text).empty()) fail("{} is empty", page.name);
    Statement statement = read_statement(page.text, samples_of(target.problem), call.context.stop);
    for (const std::string& warning : statement.warnings) call.context.warning(page.name + ": " + warning);
    return statement;
}

}  // namespace judge
