// `judge export`: a kit's problem, as a package for another judge.
#include "tools/export.hpp"
#include "cli/commands/command.hpp"
#include "cli/report/views.hpp"

namespace judge {
namespace {

Exit run_export(const Call& call) {
    const std::map<std::string, PackageFiles (*)(const ProblemToExport&)> writers = {
        {"kattis", write_kattis_package}, {"hydro", write_hydro_package}, {"plain", write_plain_tests}};
    const Words ids = call.all_operands();
    if (ids.size() != 1) throw UsageError("name one problem");
    if (!writers.contains(call.text("--format"))) throw UsageError("--format is one of kattis, hydro and plain");
    if (call.text("--out").empty()) throw UsageError("name a new folder with --out");
    require_free_folder(call.text("--out"));
    const Target target = resolve({.problem = ids[0], .flags = call.settings});
    if (is_package(target.problem.folder)) fail("{} is a package already; only a kit's problem is exported", ids[0]);
    if (target.problem.is_template) fail("{} is still a bare template", ids[0]);

    const Suite suite = suite_of(target, {}, call.context);
    const ProblemToExport exported = prepare_export(target, suite, call.context);
    PackageFiles package = writers.at(call.text("--format"))(exported);
    if (exported.statement.empty()) package.notes.caveat("it has no statement.md or README.md, so no statement");
    create_user_folder(call.text("--out"), package.texts, package.tests);
    print_exported(call.terminal, call.text("--out"), suite.tests.size(), package.notes);
    return Exit::ok;
}

}  // namespace

const Subcommand EXPORT_COMMAND = {
    .name = "export",
    .summary = "Write a problem as a package for another judge",
    .examples = {"judge export popstar --format kattis --out /tmp/popstar"},
    .operands = {{"ID", "A problem of the kit, or a folder with problem.toml"}},
    .options = {{"--format", "NAME", "kattis (also for DOMjudge), hydro or plain"},
                {"--out", "DIR", "A new or empty folder"}},
    .settings = Scope::judging,
    .usual_settings = {"-t", "-m"},
    .run = run_export,
};

}  // namespace judge
