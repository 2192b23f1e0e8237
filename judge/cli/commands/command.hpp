// What a command is, and the options and operands that several share.
#pragma once

#include "cli/report/terminal.hpp"
#include "core/settings/toml.hpp"
#include "problem/target/target.hpp"

namespace judge {

enum class Exit { ok = 0, solution_failed = 1, judge_failed = 2 };

// One use of a command.
struct Call : Arguments {
    Words operands;      // The words before "--" that are no flags.
    Words after_dashes;  // Operands too, whatever they look like.
    Terminal& terminal;
    const Context& context;

    Words all_operands() const;
};

struct Subcommand {
    std::string name, summary;
    Words examples;
    std::vector<std::pair<std::string, std::string>> operands;  // Each with its help.
    Options options;
    std::optional<Scope> settings;  // The command takes the flags of the settings table up to this scope.
    Words usual_settings;           // The flags among those that its help shows.
    Exit (*run)(const Call&);
};

extern const Subcommand ACCEPT_COMMAND, ADD_COMMAND, BUNDLE_COMMAND, CHECK_COMMAND, DESCRIBE_COMMAND, EXPORT_COMMAND,
    GEN_COMMAND, LISTEN_COMMAND, NEW_COMMAND, RANK_COMMAND, RUN_COMMAND, STRESS_COMMAND, SUBMIT_COMMAND, TEST_COMMAND;

// Runs the command that the words name, or prints the help, the version or the completions that they ask for.
Exit dispatch(const Words& words, Terminal& terminal, const Context& context);

// What may follow `words`, whose last is being typed. Nothing leaves it to the shell, which offers files.
Words completions(const std::vector<Subcommand>& commands, const Words& words);

// ---- Options that several commands have ----

constexpr Option PROBLEM_OPTION = {"--problem", "ID", "Take tests and settings from this problem: an id or a folder"};
constexpr Option JSON_OPTION = {"--json", "", "Print one JSON document and nothing else"};
constexpr Option JUNIT_OPTION = {"--junit", "FILE", "Also write a JUnit XML report"};
constexpr Option MINIFY_OPTION = {"--minify", "", "Strip comments, blank lines and indentation"};
constexpr Option SEED_OPTION = {"--seed", "N", "The first seed (default: somewhere new)", false, 0, INT64_MAX};
constexpr Option MAX_SIZE_OPTION = {
    "--max-size", "N", "What {size} grows to (default 100); with --input, the largest size", false, 1, INT32_MAX};
constexpr uint64_t USUAL_MAX_SIZE = 100;

// ---- Operands ----

inline const std::pair<std::string, std::string> TARGET_OPERAND = {
    "[TARGET]", "A source, an executable or a problem's id (default: the solution saved last)"};
inline const std::pair<std::string, std::string> GENERATOR_OPERANDS = {
    "[-- ARGS...]", "For the generator. The seed goes first unless {seed} places it; {size} grows"};

// What may follow the target. With tests, the first operand may be one of them, and the target is then left out.
enum class MoreOperands { nothing, words, test_files, test_names };

struct Operands {
    Selection selection;
    Words rest;
    bool target_was_chosen = false;  // By the judge, since the user named none. It has said which.
};

Operands take_target(const Call& call, MoreOperands rest);

// Throws the UsageError for words that are left over, if there are any.
void reject_extra(const Words& words);

// ---- Work that two commands share ----

// Judges the source on its tests, and prints the report, as the options of `judge test` ask.
Exit test_target(Target chosen, const Call& call, const Context& context);

struct PageText {
    std::string name, text;
};

// The page that --statement names. The name "-" is standard input.
PageText named_page(const Call& call);

// Reads the page, and prints its warnings.
Statement read_page(const PageText& page, const Target& target, const Call& call);

}  // namespace judge
