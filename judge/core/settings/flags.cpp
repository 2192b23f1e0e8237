#include "core/settings/toml.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace judge {
namespace {

void require_valid(const Option& option, const std::string& text) try {
    if (option.value_name == "TIME") parse_duration(text);
    if (option.value_name != "N") return;
    const std::optional<uint64_t> number = parse_number<uint64_t>(text);
    if (!number || *number < option.least || *number > option.most)
        fail("\"{}\" is not a number from {} to {}", text, option.least, option.most);
} catch (const Error& error) {
    fail("{}: {}", option.names, error.what());
}

// A switch has the value "true".
void add_to_parser(CLI::App& parser, const Option& option, const std::function<void(const std::string&)>& take) {
    const std::string names(option.names);
    const auto take_last = [take](const CLI::results_t& values) {
        take(values.back());
        return true;
    };
    (option.value_name.empty() ? parser.add_flag_callback(names, [take] { take("true"); })
                               : parser.add_option(names, CLI::callback_t(take_last), ""))
        ->trigger_on_parse();
}

}  // namespace

Arguments parse_flags(const Words& words, const Options& options, std::optional<Scope> widest) try {
    Arguments found;
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras()->allow_windows_style_options(false);
    for (const Option& option : options) {
        add_to_parser(parser, option, [&](const std::string& text) {
            Words& values = found.given[split(option.names, ',').back()];
            if (!values.empty() && !option.may_repeat && !option.value_name.empty())
                throw UsageError(fmt::format("{} is given twice", option.names));
            require_valid(option, values.emplace_back(text));
        });
    }
    for (const Setting& setting : settings_table()) {
        if (setting.flag.empty() || !widest || setting.scope > *widest) continue;
        add_to_parser(parser, option_for(setting), [&](const std::string& text) {
            found.settings.push_back({&setting, {text}});
        });
    }
    parser.parse(Words(words.rbegin(), words.rend()));
    found.others = parser.remaining();
    return found;
} catch (const CLI::ArgumentMismatch&) {  // A flag takes any next word for its value, so only the last can have none.
    throw UsageError(words.back() + " needs a value");
} catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
}

bool looks_like_flag(std::string_view word) {
    const size_t dashes = word.find_first_not_of('-');
    return dashes == 2 || (dashes == 1 && !is_digit(word[1]));
}

}  // namespace judge
