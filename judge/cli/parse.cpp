// The command line. CLI11 is slow to compile, so no other file includes it.
#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "problem/language.hpp"

namespace judge {
namespace {

// One subcommand while it is being described.
struct Builder {
    CLI::App& app;
    Arguments& arguments;
    bool is_named;  // On the command line.

    Builder& text(const std::string& name, const std::string& value_name, std::string& value, const std::string& help) {
        app.add_option(name, value, help)->type_name(value_name);
        return *this;
    }

    // `parse` throws an Error for a bad value.
    Builder& parsed(const std::string& name, const std::string& value_name, const std::string& help,
                    const std::function<void(const std::string&)>& parse) {
        const auto named = [name, parse](const std::string& text) {
            try {
                parse(text);
            } catch (const Error& error) {
                fail("{}: {}", name, error.what());
            }
        };
        app.add_option_function<std::string>(name, named, help)->type_name(value_name);
        return *this;
    }

    template <class Number>
    Builder& number(const std::string& name, Number& value, uint64_t least, uint64_t most, const std::string& help) {
        return parsed(name, "N", help, [&value, least, most](const std::string& text) {
            const std::optional<uint64_t> number = parse_number<uint64_t>(text);
            if (!number || *number < least || *number > most)
                fail("\"{}\" is not a number from {} to {}", text, least, most);
            value = *number;
        });
    }

    Builder& time(const std::string& name, std::optional<std::chrono::milliseconds>& value, const std::string& help) {
        return parsed(name, "TIME", help, [&value](const std::string& text) { value = parse_duration(text); });
    }

    Builder& seeds() {
        return number("--seed", arguments.seed, 0, INT64_MAX, "The first seed (default: somewhere new)")
            .number("--max-size", arguments.most_size, 1, INT32_MAX,
                    "What {size} grows to (default 100); with --input, the largest size")
            .rest("ARGS", "For the generator, after --. The seed goes first unless {seed} places it; {size} grows");
    }

    Builder& toggle(const std::string& name, bool& value, const std::string& help) {
        app.add_flag(name, value, help);
        return *this;
    }

    Builder& rest(const std::string& name, const std::string& help) {
        app.add_option(name, arguments.rest, help)->type_name("");
        return *this;
    }

    Builder& only() {
        app.add_option("--only", arguments.only, "Run only this test, or folder of tests")
            ->type_name("NAME")
            ->allow_extra_args(false);
        return toggle("--failed", arguments.only_failed, "Run only the tests that failed last time");
    }

    Builder& target() {
        return text("TARGET", "", arguments.selection.target,
                    "A source, an executable or a problem's id (default: the solution saved last)")
            .text("--problem", "ID", arguments.selection.problem,
                  "Take tests and settings from this problem: an id or a folder");
    }

    Builder& json() { return toggle("--json", arguments.json, "Print one JSON document and nothing else"); }

    Builder& reports() { return json().text("--junit", "FILE", arguments.junit, "Also write a JUnit XML report"); }

    // Every flag of the settings table up to `widest`. They are applied later, on top of problem.toml.
    Builder& flags(Scope widest) {
        if (!is_named) return *this;  // For all commands, they would take longer than the rest of the start.
        for (const Setting& setting : settings_table()) {
            if (setting.flag.empty() || setting.scope > widest) continue;
            const auto note = [&flags = arguments.selection.flags, &setting](const CLI::results_t& values) {
                for (const std::string& value : values)
                    flags.push_back({.setting = &setting, .value = {.text = value}});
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

void describe_commands(CLI::App& app, const Words& words, Arguments& arguments) {
    const auto command = [&](const char* name, Handler handler, const char* summary, const std::string& examples) {
        CLI::App* sub = app.add_subcommand(name, summary)->footer("Examples:\n  " + replaced(examples, "\n", "\n  "));
        sub->callback([&arguments, handler] { arguments.command = handler; });
        return Builder{*sub, arguments, contains(words, name)};
    };
    command("test", test_command, "Compile a solution and judge it on its tests",
            "judge test a.cpp\njudge test a.cpp big/ -t 500ms --tolerance 1e-6\njudge test mine.cpp --problem hdu1429")
        .target()
        .rest("TESTS", "Folders or input files (default: found near the source)")
        .toggle("--watch", arguments.watch, "Judge again after every save")
        .toggle("-v,--verbose", arguments.verbose, "Show the settings, the compile command, and all of every run")
        .only()
        .reports()
        .flags(Scope::judging);
    command("run", run_command, "Compile a solution and run it on what you type, or on one input",
            "judge run\njudge run a.cpp < big.in\njudge run a.cpp sample-2 --gdb")
        .target()
        .rest("INPUT", "A file, or a test's name (default: standard input)")
        .toggle("--gdb", arguments.gdb, "Start a debug build in gdb")
        .flags(Scope::judging);
    command("add", add_command, "Save a pasted test: the input, then a line --- and the answer",
            "judge add\njudge add a.cpp --name big < big.txt")
        .target()
        .text("--name", "NAME", arguments.name, "What to call it (default: the next number)")
        .text("--separator", "LINE", arguments.separator, "The line before the answer (default ---)");
    command("accept", accept_command, "Keep a solution's output as the answer",
            "judge accept\njudge accept brute.cpp 3 big")
        .target()
        .rest("NAME", "The tests whose answers to replace (default: only fill in missing ones)")
        .flags(Scope::judging);
    command("stress", stress_command, "Hunt for a failing input, shrink it and save it as a test",
            "judge stress a.cpp\njudge stress a.cpp --input 'n; a[n] | n<=2e5' --slowest\njudge stress a.cpp --brute "
            "b.cpp --gen g.py -- {seed} {size}\n"
            "judge stress mine.cpp --problem hdu1429 --for 1m")
        .target()
        .seeds()
        .toggle("--slowest", arguments.slowest,
                "Look for the input that takes the most time or memory (default: for 30s)")
        .number("--runs", arguments.count, 1, INT64_MAX, "Stop after this many seeds")
        .time("--for", arguments.time, "Stop after this long (default 10s, unless --runs is given)")
        .time("--shrink-for", arguments.shrink_time, "The time for shrinking (default 10s)")
        .text("--save", "DIR", arguments.output, "Where the test goes (default: where `judge test` looks)")
        .json()
        .flags(Scope::stressing);
    command("gen", gen_command, "Write random tests for a problem, with answers from its reference",
            "judge gen hdu1429 --seed 1 --count 20 -- chain")
        .target()
        .seeds()
        .toggle("--largest", arguments.largest, "Make every size as large as the description allows")
        .number("--count", arguments.count, 1, 1'000'000, "How many (default 1)")
        .text("--out", "DIR", arguments.output, "Where they go (default: the problem's testdata)")
        .flags(Scope::stressing);
    command("check", check_command, "Validate a problem's inputs and hold each solution to its promise",
            "judge check\njudge check hdu1429 --matrix\njudge check ~/contests/nwerc2024")
        .rest("ID", "Ids, packages or folders of packages (default: all here)")
        .toggle("--matrix", arguments.matrix, "Run every solution on every test, and show the room for the time limit")
        .text("--problem", "ID", arguments.selection.problem, "The same as naming it")
        .reports()
        .flags(Scope::judging);
    command("rank", rank_command, "Judge many sources on one problem, and list them best first",
            "judge rank students/*.cpp --problem hdu1429 --csv marks.csv")
        .rest("SOURCE", "One for each student")
        .text("--problem", "ID", arguments.selection.problem, "The problem: an id or a folder")
        .text("--tests", "DIR", arguments.tests, "Or just a folder of tests")
        .text("--csv", "FILE", arguments.output, "Also write the table for a spreadsheet")
        .json()
        .flags(Scope::judging);
    command("new", new_command, "Lay out problems from templates; outside a kit, start one", "judge new a b c d e")
        .rest("ID", "The names of their folders");
    command("listen", listen_command, "Receive problems from the Competitive Companion browser extension",
            "judge listen --once")
        .number("--port", arguments.port, 0, UINT16_MAX, "The port on localhost (default 10043; 0 takes a free one)")
        .toggle("--once", arguments.once, "Exit after one problem, or one whole contest");
    command("bundle", bundle_command, "Print the one file to submit, with local headers inlined",
            "judge bundle a.cpp -I ~/ac-library -o submit.cpp")
        .target()
        .text("-o,--output", "FILE", arguments.output, "Write it there instead")
        .toggle("--minify", arguments.minify, "Strip comments, blank lines and indentation")
        .flags(Scope::building);
}

// Sorts the operands into the target and the rest. Those after "--" are operands whatever they look like.
void take_operands(const CLI::App& command, const Words& after_dashes, Arguments& arguments) {
    std::string& target = arguments.selection.target;
    Words& rest = arguments.rest;
    const auto positionals = command.get_options([](const CLI::Option* option) { return option->get_positional(); });
    const bool takes_target = !positionals.empty() && positionals[0]->get_name() == "TARGET";
    const bool takes_rest = !positionals.empty() && positionals.back()->get_items_expected_max() > 1;
    append(rest, after_dashes);
    if (takes_target && target.empty() && !rest.empty() && is_target(rest[0])) {
        target = rest[0];
        rest.erase(rest.begin());
    }
    // In `judge run 1.in`, the target is the one that was left out.
    const bool is_test = is_taken(target) && (rest.empty() || may_be_test(target));
    const bool takes_tests =
        is_one_of(command.get_name(), {"run", "accept"}) || (command.get_name() == "test" && is_test);
    if (takes_tests && !target.empty() && !is_target(target) && has_default_target())
        rest.insert(rest.begin(), std::exchange(target, ""));
    if (!takes_rest && !rest.empty()) throw CLI::ExtrasError(rest);
    arguments.target_was_chosen = takes_target && target.empty();
    if (arguments.target_was_chosen) target = default_target();
}

template <class Formatter>
void lay_out_help(Formatter& formatter) {
    formatter.column_width(32);
    // Newer releases would fill the examples like prose.
    if constexpr (requires { formatter.enable_footer_formatting(false); }) formatter.enable_footer_formatting(false);
}

Words command_names(const CLI::App& app) {
    Words names;
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    return names;
}

// What may follow `words`, whose last is being typed. Nothing leaves it to the shell, which offers files.
Words completions(const CLI::App& app, const Words& words) {
    const std::string &typed = words.back(), before = words.size() > 1 ? words[words.size() - 2] : "";
    if (words.size() == 1) return typed.starts_with('-') ? Words{"--help", "--version"} : command_names(app);
    if (!contains(command_names(app), words[0])) return {};
    Words offered;
    if (typed.starts_with('-')) {
        for (const CLI::Option* option : app.get_subcommand(words[0])->get_options()) {
            for (const std::string& name : option->get_lnames()) offered.push_back("--" + name);
        }
        return offered;
    }
    if (before == "--compare") return {"tokens", "lines", "exact"};
    if (before == "--protocol") return {"testlib", "kattis"};
    if (before == "--language") {
        for (const Language& language : languages_in(current_folder())) offered.push_back(language.name);
        return offered;
    }
    const std::optional<Path> kit = find_kit(".");
    if (!kit || contains(typed, "/") || (words.size() > 2 && before != "--problem" && words[0] != "check")) return {};
    offered = problem_ids(*kit);
    if (words[0] == "check" || before == "--problem") return offered;
    for (const Path file : fs::directory_iterator(".")) offered.push_back(file.filename());
    return offered;
}

}  // namespace

void parse_arguments(const Words& words, Arguments& arguments) {
    const auto begin = words.begin() + 1, end = words.end(), dashes = std::find(begin, end, "--");
    // Known before parsing, so that a usage error is JSON too.
    arguments.json = std::count(begin, dashes, "--json") > 0;
    CLI::App app("A local judge for programming contests.", "judge");
    app.set_version_flag("--version", "judge " JUDGE_VERSION);
    app.require_subcommand(0, 1)->footer("Example:\n  judge test a.cpp\n\n`judge COMMAND --help` tells more.");
    app.allow_windows_style_options(false);
    lay_out_help(*app.get_formatter());
    describe_commands(app, words, arguments);

    const std::string first = begin != end ? *begin : "--";
    if (first == "--complete" && words.size() > 2) {  // For the shells' completion scripts.
        for (const std::string& word : completions(app, {begin + 1, end})) {
            if (word.starts_with(end[-1])) arguments.help += word + '\n';
        }
        return;
    }
    if (!first.starts_with('-') && !contains(command_names(app), first)) {
        fail(R"(there is no command "{}"; did you mean "judge {}"?)", first,
             is_file(first) ? "test " + first : nearest(first, command_names(app)));
    }
    try {
        app.parse(Words(std::reverse_iterator(dashes), std::reverse_iterator(begin)));
        if (app.get_subcommands().empty()) fail("name a command\n{}", app.help());
        take_operands(*app.get_subcommands()[0], {dashes == end ? end : dashes + 1, end}, arguments);
    } catch (const CLI::CallForVersion& version) {
        arguments = {.help = version.what() + std::string("\n")};
    } catch (const CLI::Success&) {
        arguments = {.help = app.help()};
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        fail("{}; see `judge {}--help`", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " ");
    }
}

}  // namespace judge
