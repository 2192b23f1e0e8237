// The command line. CLI11 is slow to compile, so no other file includes it.
#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

// One subcommand while it is being described.
struct Builder {
    CLI::App& app;
    Arguments& arguments;

    Builder& text(const std::string& name, const std::string& value_name, std::string& value, const std::string& help) {
        app.add_option(name, value, help)->type_name(value_name)->required(!name.starts_with('-'));
        return *this;
    }

    Builder& toggle(const std::string& name, bool& value, const std::string& help) {
        app.add_flag(name, value, help);
        return *this;
    }

    Builder& rest(const std::string& name, const std::string& help) {
        app.add_option(name, arguments.rest, help)->type_name("");
        return *this;
    }

    Builder& target() {
        return text("TARGET", "", arguments.selection.target, "A source file, an executable or a problem's id")
            .text("--problem", "ID", arguments.selection.problem, "Take tests and settings from this problem");
    }

    Builder& json() { return toggle("--json", arguments.json, "Print one JSON document and nothing else"); }

    Builder& reports() { return json().text("--junit", "FILE", arguments.junit, "Also write a JUnit XML report"); }

    // Every flag of the settings table up to `widest`. They are applied later, on top of problem.toml.
    Builder& flags(Scope widest) {
        for (const Setting& setting : settings()) {
            if (setting.flag.empty() || setting.scope > widest) continue;
            const auto note = [&flags = arguments.selection.flags, &setting](const CLI::results_t& values) {
                for (const std::string& value : values) flags.push_back({&setting, value});
                return true;
            };
            const std::string name(setting.flag), help(setting.help);
            CLI::Option* option = setting.value_name.empty()
                                      ? app.add_flag_callback(
                                            name, [note] { note({"true"}); }, help)
                                      : app.add_option(name, note, help)->type_name(std::string(setting.value_name));
            option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group("Settings");
        }
        return *this;
    }
};

void describe_commands(CLI::App& app, Arguments& arguments) {
    const auto command = [&](const char* name, Handler handler, const char* summary, const std::string& examples) {
        CLI::App* sub = app.add_subcommand(name, summary)->footer("Examples:\n  " + replaced(examples, "\n", "\n  "));
        sub->callback([&arguments, handler] { arguments.command = handler; });
        return Builder{*sub, arguments};
    };
    command("test", test_command, "Compile a solution and judge it on its tests",
            "judge test a.cpp\njudge test a.cpp big/ -t 500ms --tolerance 1e-6\njudge test mine.cpp --problem hdu1429")
        .target()
        .rest("TESTS", "Folders or input files (default: found near the source)")
        .reports()
        .flags(Scope::judging);
    command("check", check_command, "Validate a kit's inputs and hold each solution to its promise",
            "judge check\njudge check hdu1429 --json")
        .rest("ID", "The problems to check (default: all)")
        .text("--problem", "ID", arguments.selection.problem, "The same as naming it")
        .reports()
        .flags(Scope::judging);
}

}  // namespace

void parse_arguments(int count, char** words, Arguments& arguments) {
    // Known before parsing, so that a usage error is JSON too.
    arguments.json = std::count(words, words + count, std::string_view("--json")) > 0;
    CLI::App app("A local judge for programming contests.", "judge");
    app.set_version_flag("--version", "judge " JUDGE_VERSION);
    app.require_subcommand(0, 1)->footer("Example:\n  judge test a.cpp\n\n`judge COMMAND --help` tells more.");
    app.get_formatter()->column_width(32);
    describe_commands(app, arguments);
    try {
        app.parse(count, words);
    } catch (const CLI::CallForVersion& version) {
        arguments.help = version.what() + std::string("\n");
    } catch (const CLI::Success&) {
        arguments.help = app.help();
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        fail("{}; see `judge {}--help`", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " ");
    }
    if (arguments.command == nullptr && arguments.help.empty()) fail("name a command\n{}", app.help());
}

}  // namespace judge
