// The commands: arguments in, exit code out.
#pragma once

#include "problem/language.hpp"
#include "problem/target.hpp"
#include "report/terminal.hpp"

namespace judge {

enum class Exit { ok = 0, solution_failed = 1, judge_failed = 2 };

constexpr uint64_t USUAL_MOST_SIZE = 100;

struct Arguments;
using Handler = Exit (*)(const Arguments&, Terminal&, const Context&);

struct Arguments {
    Handler command = nullptr;
    std::string help;  // With no command: what --help, --version or --complete asked for.
    Selection selection;
    Words rest;  // Problem ids, test places or the generator's arguments.
    bool json = false, watch = false, once = false, verbose = false, only_failed = false, gdb = false, minify = false,
         largest = false, slowest = false, matrix = false;
    Words only;
    std::string name, tests, separator = "---";
    bool target_was_chosen = false;  // By the judge, since the user named none.
    uint64_t port = 10043;           // Among those that Competitive Companion posts to unasked.
    std::string junit;
    std::string output;  // Where to write: --save, --out, --csv or -o.
    std::optional<uint64_t> seed, count;
    std::optional<uint64_t> most_size;
    std::optional<std::chrono::milliseconds> time, shrink_time;
};

// A mistake in the command line is an Error.
void parse_arguments(const Words& words, Arguments& arguments);

Exit accept_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit add_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit bundle_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit check_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit gen_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit listen_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit new_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit rank_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit run_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit stress_command(const Arguments& arguments, Terminal& terminal, const Context& context);
Exit test_command(const Arguments& arguments, Terminal& terminal, const Context& context);

}  // namespace judge
