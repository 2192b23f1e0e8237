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
            .number("--max-size", arguments.most_size, 1, INT32_MAX, "What {size} grows to (default 100)")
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

    Builder& target() {
        return text("TARGET", "", arguments.selection.target, "A source file, an executable or a problem's id")
            .text("--problem", "ID", arguments.selection.problem, "Take tests and settings from this problem");
    }

    Builder& json() { return toggle("--json", arguments.json, "Print one JSON document and nothing else"); }

    Builder& reports() { return json().text("--junit", "FILE", arguments.junit, "Also write a JUnit XML report"); }

    // Every flag of the settings table up to `widest`. They are applied later, on top of problem.toml.
    Builder& flags(Scope widest) {
        for (const Setting& setting : settings_table()) {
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
        .toggle("--watch", arguments.watch, "Judge again after every save")
        .reports()
        .flags(Scope::judging);
    command("stress", stress_command, "Hunt for a failing input, shrink it and save it as a test",
            "judge stress a.cpp\njudge stress a.cpp --brute b.cpp --gen g.py -- {seed} {size}\n"
            "judge stress mine.cpp --problem hdu1429 --for 1m")
        .target()
        .seeds()
        .number("--runs", arguments.count, 1, INT64_MAX, "Stop after this many seeds")
        .time("--for", arguments.time, "Stop after this long (default 10s, unless --runs is given)")
        .time("--shrink-for", arguments.shrink_time, "The time for shrinking (default 10s)")
        .text("--save", "DIR", arguments.output, "Where the test goes (default: where `judge test` looks)")
        .json()
        .flags(Scope::stressing);
    command("gen", gen_command, "Write random tests for a problem, with answers from its reference",
            "judge gen hdu1429 --seed 1 --count 20 -- chain")
        .text("ID", "", arguments.selection.target, "The problem")
        .seeds()
        .number("--count", arguments.count, 1, 1'000'000, "How many (default 1)")
        .text("--out", "DIR", arguments.output, "Where they go (default: the problem's testdata)")
        .flags(Scope::stressing);
    command("check", check_command, "Validate a kit's inputs and hold each solution to its promise",
            "judge check\njudge check hdu1429 --json")
        .rest("ID", "The problems to check (default: all)")
        .text("--problem", "ID", arguments.selection.problem, "The same as naming it")
        .reports()
        .flags(Scope::judging);
    command("new", new_command, "Lay out a problem from templates; outside a kit, start one", "judge new abc096_a")
        .text("ID", "", arguments.selection.target, "The name of its folder");
    command("listen", listen_command, "Receive problems from the Competitive Companion browser extension",
            "judge listen --once")
        .number("--port", arguments.port, 0, UINT16_MAX, "The port on localhost (default 10043; 0 takes a free one)")
        .toggle("--once", arguments.once, "Exit after one problem, or one whole contest");
    command("bundle", bundle_command, "Print the one file to submit, with local headers inlined",
            "judge bundle a.cpp -I ~/ac-library -o submit.cpp")
        .target()
        .text("-o,--output", "FILE", arguments.output, "Write it there instead")
        .flags(Scope::building);
}

// The words after "--" are operands, whatever they look like.
void take_operands(const CLI::App& command, Words operands, Arguments& arguments) {
    for (const CLI::Option* option : command.get_options([](const CLI::Option* o) { return o->get_positional(); })) {
        if (option->get_items_expected_max() > 1) {
            append(arguments.rest, std::exchange(operands, {}));
        } else if (option->empty()) {
            if (operands.empty()) throw CLI::RequiredError(option->get_name());
            arguments.selection.target = operands.front();
            operands.erase(operands.begin());
        }
    }
    if (!operands.empty()) throw CLI::ExtrasError(operands);
}

}  // namespace

void parse_arguments(int count, char** words, Arguments& arguments) {
    // Known before parsing, so that a usage error is JSON too.
    char** const dashes = std::find(words, words + count, std::string_view("--"));
    arguments.json = std::count(words, dashes, std::string_view("--json")) > 0;
    CLI::App app("A local judge for programming contests.", "judge");
    app.set_version_flag("--version", "judge " JUDGE_VERSION);
    app.require_subcommand(0, 1)->footer("Example:\n  judge test a.cpp\n\n`judge COMMAND --help` tells more.");
    app.get_formatter()->column_width(32);
    describe_commands(app, arguments);
    try {
        app.parse(static_cast<int>(dashes - words), words);
        for (const CLI::App* command : app.get_subcommands())
            take_operands(*command, {std::min(dashes + 1, words + count), words + count}, arguments);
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
