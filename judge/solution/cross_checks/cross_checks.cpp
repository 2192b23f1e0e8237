#include "solution/cross_checks/cross_checks.hpp"

namespace judge {
namespace {

// Two right builds may round differently. Where the problem states no tolerance, that may change the last digit shown.
std::optional<Difference> clear_difference(const File& expected, const File& actual, Comparison comparison) {
    const bool has_tolerance = comparison.abs_tolerance || comparison.rel_tolerance;
    comparison.abs_tolerance = has_tolerance ? 2 * comparison.abs_tolerance.value_or(0) : 0.11;
    comparison.rel_tolerance = has_tolerance ? 2 * comparison.rel_tolerance.value_or(0) : 1e-5;
    if (!comparison.is_unordered()) comparison.layout = Layout::tokens;
    const std::optional<Difference> found = compare(expected, actual, comparison);
    const bool is_clear =
        found && (found->kind == Difference::token || (found->kind == Difference::rounded_integer && !has_tolerance));
    return is_clear ? found : std::nullopt;
}

}  // namespace

Program Subject::debug_build(const Words& more_flags) const {
    Toolchain toolchain = settings.toolchain;
    toolchain.debug = true;
    append(toolchain.flags, more_flags);
    return compile(solution.source, toolchain, context);
}

Result Subject::run(Worker& worker, const Program& program, const std::string& input) const {
    return grade(worker, {.running = grading.running, .interactor = grading.interactor}, program,
                 {.input = File::holding(input)});
}

Printed Subject::output_of(Worker& worker, const Program& program, const std::string& input) const {
    return is_failure(run(worker, program, input).verdict) ? Printed() : worker.output.text();
}

std::optional<Result> Subject::difference(const Way& expected, const Way& actual, std::string_view message) const {
    constexpr int REPEATS = 2;
    const Printed one = expected.run(), other = one ? actual.run() : Printed();
    if (!other || one == other) return std::nullopt;
    const File wanted = File::holding(*one), found = File::holding(*other);
    const std::optional<Difference> differs = clear_difference(wanted, found, grading.comparison);
    if (!differs) return std::nullopt;
    for (int i = 0; i < REPEATS; ++i) {
        const Printed one_again = expected.run(), other_again = actual.run();
        if (!one_again || !other_again) return std::nullopt;
        if (one_again != one || other_again != other) throw LeftOut("the output changes from run to run");
    }
    const auto shown_token = [](const std::string& token) { return token.empty() ? "nothing more" : token; };
    return Result{.verdict = Verdict::WA,
                  .message = fmt::format(fmt::runtime(message), shown_token(differs->expected_token),
                                         shown_token(differs->actual_token)),
                  .evidence = {.expected = excerpt_at(wanted, differs->expected_offset),
                               .actual = excerpt_at(found, differs->actual_offset),
                               .expected_title = expected.title,
                               .actual_title = actual.title}};
}

CrossChecks::CrossChecks(Subject subject)
    : subject_(std::move(subject)), stop_with_command_(subject_.context.stop, [this] { give_up_builds(); }) {
    subject_.context = subject_.context.quiet();
    subject_.context.stop = stop_.get_token();
    for (const CrossCheck& check : CROSS_CHECKS)
        probes_[check.name] = std::async(std::launch::deferred, check.prepare, std::cref(subject_));
}

void CrossChecks::prepare_in_background() {
    for (const auto& entry : probes_) builders_.emplace_back([probe = entry.second] { probe.wait(); });
}

void CrossChecks::wait_for_builds() const {
    for (size_t i = 0; i < builders_.size(); ++i) probes_.at(CROSS_CHECKS[i].name).wait();
}

bool CrossChecks::is_prepared(std::string_view name) const {
    return probes_.at(name).wait_for(0s) == std::future_status::ready;
}

std::string CrossChecks::why_left_out(std::string_view name) const {
    const std::lock_guard lock(mutex_);
    return left_out_.contains(name) ? left_out_.find(name)->second : "";
}

void CrossChecks::unless_left_out(std::string_view name, const std::function<void(const Probe&)>& use) {
    const auto leave_out = [&](const std::string& reason) {
        const std::lock_guard lock(mutex_);
        left_out_.emplace(name, reason);
    };
    try {
        if (const Probe& probe = probes_.at(name).get(); probe && why_left_out(name).empty()) use(probe);
    } catch (const CompileError&) {
        leave_out("that build does not compile");
    } catch (const LeftOut& reason) {
        leave_out(reason.what());
    }
}

bool CrossChecks::applies(std::string_view name) {
    bool has_probe = false;
    unless_left_out(name, [&](const Probe&) { has_probe = true; });
    return has_probe;
}

std::optional<Result> CrossChecks::failure(std::string_view name, Worker& worker, PassedRun run) {
    if (run.answer != nullptr && find_by(CROSS_CHECKS, &CrossCheck::name, name)->yields_to_answer) return std::nullopt;
    File output = std::exchange(worker.output, File::scratch());
    run.output = output.text();
    std::optional<Result> found;
    unless_left_out(name, [&](const Probe& probe) { found = probe(worker, run); });
    worker.output = std::move(output);
    if (!found) return std::nullopt;
    found->cross_check = name;
    found->evidence.input = {run.input.substr(0, (4 * KB).count), {std::ssize(run.input)}};
    return found;
}

void add_cross_checks(Grading& grading, const Settings& settings, const Context& context) {
    grading.cross_check = [=](Worker& worker, const Grading& own, const Program& solution, const Test& test,
                              const Case& files) {
        const auto text_of = [&](const Path& sample) { return open_input(sample, own.running).text(); };
        CrossChecks checks({solution, settings, own, mapped(settings.known.samples, text_of), context});
        return checks.failure(test.cross_check, worker,
                              {.input = files.input.text(), .answer = files.answer, .is_saved = true});
    };
}

}  // namespace judge
