// Everything that decides a verdict, in one part for each step. It is filled once.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>

#include "support/file.hpp"
#include "support/text.hpp"

namespace judge {

struct Toolchain {
    std::string standard;  // Empty for the language's default.
    std::string cxx;
    std::string language;  // Empty to go by the source.
    Words flags;
    std::map<std::string, std::string> constants;  // Texts to replace in sources, as a package may ask.
    bool debug = false;
    Bytes stack = 256 * MB;  // The memory limit, for systems where the linker sets the stack.
    std::chrono::milliseconds time_limit{30'000};
};

struct RunSettings {
    std::chrono::milliseconds time_limit{2000};
    std::chrono::milliseconds least_helper_time{5000};  // For the other programs.
    Bytes memory_limit = 256 * MB;
    std::optional<Bytes> output_limit;
    std::string input_file, output_file;  // Empty for the standard streams.
    bool raw_input = false;
    int jobs = 0;
};

enum class Layout { tokens, lines, exact };

struct Comparison {
    Layout layout = Layout::tokens;
    bool ignore_case = false;
    std::optional<double> abs_tolerance, rel_tolerance;
};

enum class Protocol { testlib, kattis };

// The programs that judge in the comparison's place. An empty path is none.
struct RefereeSources {
    Path checker, interactor;
    Protocol protocol = Protocol::testlib;
    Words arguments;                     // For a Kattis referee, after its three.
    bool gives_absolute_points = false;  // Else testlib's points are a share of the test's, if they are at most 1.
    bool interactive = false;            // The problem needs an interactor, whether or not there is one.
};

// The programs that make tests.
struct MakerSources {
    Path generator, validator, reference;
    Paths more_validators;
    Words generator_arguments;  // Those named together with the generator.
    std::string description;    // Of the input. It validates, and generates where there is no generator.
};

struct Settings {
    Toolchain toolchain;
    RunSettings running;
    Comparison comparison;
    RefereeSources referees;
    MakerSources makers;
};

// A setting's text, and the folder that paths in it start from.
struct Value {
    std::string text;
    Path base = ".";
};

// The commands that take a flag.
enum class Scope { building, judging, stressing };

// One row for each setting, shared by the TOML files and the command line.
struct Setting {
    std::string_view key;         // Empty if no file can set it.
    std::string_view flag;        // Empty if the command line cannot.
    std::string_view value_name;  // Empty for a switch.
    Scope scope;
    std::string_view help;
    void (*apply)(Settings&, const Value&);  // Throws an Error that says what a good value is.
};

std::span<const Setting> settings_table();

// A value for a setting, and where it was given.
struct Assignment {
    const Setting* setting;
    Value value;
    std::string origin;        // "judge.toml:3"; empty for the command line.
    bool is_personal = false;  // It is the user's habit, which an online judge will not share.

    std::string flag() const { return std::string(split(setting->flag, ',').back()); }
    std::string name() const { return origin.empty() || setting->key.empty() ? flag() : std::string(setting->key); }
};

using Assignments = std::vector<Assignment>;

// Applies them in turn, on top of `settings`. Compiler flags add up; anything else is replaced.
Settings settings_from(const Assignments& assignments, Settings settings = {});

// "2", "2s", "500ms", "5m", "1h"
std::chrono::milliseconds parse_duration(const std::string& text);

}  // namespace judge
