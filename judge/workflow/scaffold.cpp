#include "workflow/scaffold.hpp"

#include <algorithm>

#include "problem/decode.hpp"
#include "problem/problem.hpp"
#include "problem/templates.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

constexpr size_t LONGEST_ID = 100;

void require_plain(const std::string& id) {
    const auto allowed = [](char c) {
        return is_letter(c) || is_digit(c) || (c & 0x80) != 0 || contains("_-.+", {&c, 1});
    };
    if (id.empty() || id.size() > LONGEST_ID || contains(".-", id.substr(0, 1)) || !std::ranges::all_of(id, allowed)) {
        fail("\"{}\" cannot be a problem's id; use letters, digits, _ and -, such as abc096_a", id);
    }
}

// Line by line, to keep the template's comments. Keys that it lacks go before the first table.
std::string with_values(const std::string& toml, TomlValues values) {
    std::string text;
    for (const std::string_view line : split(toml, '\n')) {
        const auto entry = values.extract(std::string(trimmed(line.substr(0, line.find('=')))));
        text += (entry ? entry.key() + " = " + entry.mapped() : std::string(line)) + '\n';
    }
    std::string missing;
    for (const auto& [key, value] : values) missing += fmt::format("{} = {}\n", key, value);
    return text.insert(std::min(text.size(), ('\n' + text).find("\n[")), missing);
}

}  // namespace

std::vector<fs::path> create_problem(const fs::path& kit, const std::string& id, TomlValues values) {
    require_plain(id);
    const Problem problem{kit, id};
    if (is_taken(problem.folder())) fail("{} already exists; nothing was changed", shown(problem.folder()));
    values.try_emplace("title", toml_string(id));
    std::vector<fs::path> written;
    for (const fs::path& original : templates_of(kit)) {
        const fs::path copy = problem.folder() / original.filename();
        const bool is_settings = copy == problem.settings_file();
        if (create_file(copy, is_settings ? with_values(open_as_text(original).text(), values) : read_file(original))) {
            fs::permissions(copy, fs::status(original).permissions() & fs::perms::owner_exec, fs::perm_options::add);
            written.push_back(copy);
        }
    }
    fs::create_directories(problem.testdata());
    return written;
}

}  // namespace judge
