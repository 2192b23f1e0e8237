// `judge gen`: validated random tests, with answers from the reference.
#include "cli/commands/command.hpp"
#include "cli/report/views.hpp"
#include "core/process/parallel.hpp"

namespace judge {
namespace {

void require_reference(const Target& target, const Call& call, const Context& context) {
    if (!target.settings.makers.reference.empty() || !target.settings.referees.interactor.empty()) return;
    const std::string fault = "there is no reference to give the answers; write brute.cpp, or pass --brute";
    if (target.problem.rules.needs_answers && call.text("--out").empty()) throw Error(fault);
    context.warning(fault);
}

Path folder_for_tests(const Problem& problem, const Call& call) {
    if (call.text("--out").empty() && !problem.unreadable.tests.empty()) throw Error(problem.unreadable.tests);
    Path folder = call.text("--out").empty() ? problem.data.own_folder : Path(call.text("--out"));
    if (folder.empty()) fail("nothing is written into a package; pass --out");
    require_outside_packages(folder / "test");
    return folder;
}

Exit run_gen(const Call& call) {
    const Context& context = call.context;
    const Operands operands = take_target(call, MoreOperands::words);
    Target target = resolve(operands.selection);
    require_generator(target);
    require_reference(target, call, context);
    MakerSources& sources = target.settings.makers;
    if (call.has("--largest") && sources.description.empty())
        fail("--largest needs a description of the input; pass --input");
    if (call.has("--largest")) sources.generator.clear();
    TestMaker maker = make_test_maker(target.settings, context);
    maker.groups_arguments = validator_arguments_in(target.problem);
    maker.most_size = static_cast<int64_t>(call.number("--max-size").value_or(INT64_MAX));
    const SeedArguments arguments(target.settings, call.has("--largest") ? Words{"largest"} : operands.rest,
                                  static_cast<int64_t>(call.number("--max-size").value_or(USUAL_MAX_SIZE)));
    const Path folder = folder_for_tests(target.problem, call);

    const auto write_test = [&](Worker& worker, uint64_t seed, const File& input) {
        maker.require_valid(worker, input, arguments(seed));
        std::optional<std::string> answer;
        try {
            if (const std::optional<File> given = maker.answer(worker, input, origin_of(arguments(seed))))
                answer = given->text();
        } catch (const ReferenceFailed& failure) {
            // Even without an answer, the largest input serves to time the solution.
            if (!call.has("--largest") || !failure.timed_out) throw;
            context.warning("the reference is too slow for the largest input, which gets no answer");
        }
        return store_test(folder / fmt::format("{}-{}", call.has("--largest") ? "largest" : "seed", seed), input.text(),
                          answer);
    };

    const uint64_t first_seed = call.number("--seed").value_or(fresh_seed());
    Paths inputs(call.number("--count").value_or(1));
    in_parallel(target.settings.running.jobs, inputs.size(), [&](Tasks& tasks, int) {
        Worker worker(context.stop);
        for (uint64_t i = 0; tasks.take(i);) {
            throw_if_stopped(context.stop);
            context.progress(fmt::format("generating test {} of {}", i + 1, inputs.size()));
            maker.with_input(worker, arguments(first_seed + i), context,
                             [&](const File& input) { inputs[i] = write_test(worker, first_seed + i, input); });
        }
    });
    print_paths(call.terminal, inputs);
    return Exit::ok;
}

}  // namespace

const Subcommand GEN_COMMAND = {
    .name = "gen",
    .summary = "Write random tests for a problem, with answers from its reference",
    .examples = {"judge gen hdu1429 --seed 1 --count 20 -- chain",
                 "judge gen a.cpp --input 'n; a[n] | n<=2e5' --largest"},
    .operands = {TARGET_OPERAND, GENERATOR_OPERANDS},
    .options = {PROBLEM_OPTION,
                SEED_OPTION,
                MAX_SIZE_OPTION,
                {"--largest", "", "Make every size as large as the description allows"},
                {"--count", "N", "How many (default 1)", false, 1, 1'000'000},
                {"--out", "DIR", "Where they go (default: the problem's testdata)"}},
    .settings = Scope::generating,
    .usual_settings = {"--input", "--gen", "--brute", "--validator"},
    .run = run_gen,
};

}  // namespace judge
