// Reads settings from files and flags, so that every fault names its place.
#pragma once

#include "core/settings/settings.hpp"

namespace judge {

// A whole file, or one value in it.
struct Toml {
    enum Kind { table, array, string, integer, real, boolean, date } kind = table;
    std::string key;
    Path file;
    uint32_t line = 0;
    std::string scalar;       // The value as text, unless it is a table, an array or a date.
    std::vector<Toml> items;  // Of a table or an array, in the file's order.

    std::string place() const;  // "judge.toml:3"

    // As it would be typed on the command line. Throws an Error for a table or a date.
    std::string text() const;

    std::optional<double> number() const;

    // Null if the table has no such key.
    const Toml* find(std::string_view name) const { return find_by(items, &Toml::key, name); }

    // Visits the items. An Error from `visit` gets that item's place.
    void for_each(const std::function<void(const Toml&)>& visit) const;

    // Fails with the nearest of the `known` keys.
    [[noreturn]] void reject_key(const Words& known) const;
};

Toml parse_toml(std::string_view text, const Path& file);
Toml read_toml(const Path& file);

// `text` as a TOML string, quotes included.
std::string toml_string(const std::string& text);

// ---- Settings that are typed once: in a judge.toml, or in a comment at the top of a source ----

// The user's own judge.toml, then the nearest one in or above `folder`, as far as they exist.
Paths config_files(const Path& folder);

// From now on, a judge.toml in or below this folder is passed over: it is somebody else's, and could name any command.
// One that lies right there gets a note.
void ignore_settings_in(const Path& folder, Notes& notes);

Assignments read_config(const Path& file);

// From lines such as "// judge: -t 1 -DLOCAL" among the first ten.
Assignments read_comment(const Path& source);

// Of a key that exists. A bad value is an Error at once, even if another assignment will replace it.
Assignment checked_assignment(std::string_view key, const Value& value, const std::string& origin);

// The same for one line of a TOML file, whose key may be unknown. `other_keys` are those that the file takes besides.
Assignment assignment_in(const Toml& entry, Words other_keys);

// ---- The one parser of flags, for the command line and for a source's comment ----

struct Option {
    std::string_view names;       // "-t,--time-limit"
    std::string_view value_name;  // Empty for a switch. N and TIME are checked as they are read.
    std::string_view help;
    bool may_repeat = false;
    uint64_t least = 0, most = 0;  // The range of an N.
};
using Options = std::vector<Option>;

// The words are not of a form that the options allow.
struct UsageError : Error {
    using Error::Error;
};

struct Arguments {
    Assignments settings;                     // In their order.
    std::map<std::string_view, Words> given;  // The values of the other options, by their long names.
    Words others;                             // Operands, and flags that are not known.

    bool has(std::string_view name) const { return given.contains(name); }
    Words list(std::string_view name) const { return has(name) ? given.at(name) : Words{}; }
    std::string text(std::string_view name) const { return has(name) ? given.at(name).back() : ""; }
    std::optional<uint64_t> number(std::string_view name) const { return parse_number<uint64_t>(text(name)); }
    std::optional<milliseconds> time(std::string_view name) const {
        return has(name) ? std::optional(parse_duration(text(name))) : std::nullopt;
    }
};

// Takes the `options`, and the flags of all settings up to the `widest` scope.
Arguments parse_flags(const Words& words, const Options& options, std::optional<Scope> widest);

bool looks_like_flag(std::string_view word);

inline Option option_for(const Setting& setting) { return {setting.flag, setting.value_name, setting.help, true}; }

}  // namespace judge
