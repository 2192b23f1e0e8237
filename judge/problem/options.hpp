// Everything that decides a verdict. Filled once, from defaults, then problem.toml, then flags.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "support/file.hpp"
#include "support/text.hpp"

namespace judge {

enum class Layout { tokens, lines, exact };
enum class Protocol { testlib, kattis };

struct Comparison {
    Layout layout = Layout::tokens;
    bool ignore_case = false;
    std::optional<double> abs_tolerance, rel_tolerance;
};

struct Toolchain {
    std::string standard;  // Empty for the language's default.
    std::string cxx;
    Words flags;
    bool debug = false;
    std::chrono::milliseconds time_limit{30'000};
};

struct Options {
    std::chrono::milliseconds time_limit{2000};
    std::optional<std::chrono::milliseconds> helper_time_limit;  // For the other programs; unset follows the above.
    int64_t memory_kb = 256 * KB;
    std::optional<int64_t> output_bytes;
    int jobs = 0;  // 0 is the usable cores.
    Toolchain toolchain;
    Comparison comparison;
    Protocol protocol = Protocol::testlib;
    fs::path checker, interactor, reference, generator, validator;
    Words generator_arguments;  // Those named together with the generator.
    bool interactive = false;   // The problem needs an interactor, whether or not there is one.
    std::string input_file, output_file;
    bool raw_input = false;
};

// A setting's text, and the folder that paths in it start from.
struct Value {
    std::string text;
    fs::path base;
};

// The commands that take a flag.
enum class Scope { building, judging, stressing };

// One row for each setting, shared by problem.toml and the command line.
struct Setting {
    std::string_view key;         // Empty if problem.toml cannot set it.
    std::string_view flag;        // Empty if the command line cannot.
    std::string_view value_name;  // Empty for a switch.
    Scope scope;
    std::string_view help;
    void (*apply)(Options&, const Value&);  // Throws an Error that says what a good value is.
};

std::span<const Setting> settings();

struct Flag {
    const Setting* setting;
    std::string text;

    std::string name() const { return std::string(split(setting->flag, ',').back()); }
};

using Flags = std::vector<Flag>;

void apply_flags(const Flags& flags, Options& options);

// "2", "2s", "500ms", "5m", "1h"
std::chrono::milliseconds parse_duration(const std::string& text);

}  // namespace judge
