#include "problem/scaffold.hpp"

#include <algorithm>

#include "problem/decode.hpp"
#include "problem/problem.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

constexpr size_t LONGEST_ID = 100;

Paths template_folders(const fs::path& kit) { return {kit / "templates", installed("share/judge/templates")}; }

// Everything in the kit's templates/ folder, and each built-in template whose stem is not among those.
Paths templates_of(const fs::path& kit) {
    Paths files;
    for (const fs::path& folder : template_folders(kit)) {
        if (!is_folder(folder)) continue;
        const Paths overriding = files;
        for (const fs::path& file : fs::directory_iterator(folder)) {
            if (is_file(file) && std::ranges::count(overriding, file.stem(), &fs::path::stem) == 0)
                files.push_back(file);
        }
    }
    std::ranges::sort(files, {}, &fs::path::filename);
    return files;
}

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

void require_free_id(const fs::path& kit, const std::string& id) {
    require_plain(id);
    const fs::path folder = kit_problem(kit, id).folder;
    if (is_taken(folder)) fail("{} already exists; nothing was changed", shown(folder));
}

Paths create_problem(const fs::path& kit, const std::string& id, TomlValues values) {
    require_free_id(kit, id);
    const Problem problem = kit_problem(kit, id);
    values.try_emplace("title", toml_string(id));
    Paths written;
    for (const fs::path& original : templates_of(kit)) {
        const fs::path copy = problem.folder / original.filename();
        const bool is_settings = copy == problem.settings_file();
        if (create_file(copy, is_settings ? with_values(open_as_text(original).text(), values) : read_file(original))) {
            fs::permissions(copy, fs::status(original).permissions() & fs::perms::owner_exec, fs::perm_options::add);
            written.push_back(copy);
        }
    }
    fs::create_directories(problem.testdata());
    return written;
}

bool is_untouched(const fs::path& kit, const fs::path& file) {
    return std::ranges::any_of(template_folders(kit), [&](const fs::path& folder) {
        const fs::path original = folder / file.filename();
        return is_file(original) && read_file(original) == read_file(file);
    });
}

fs::path store_test(const fs::path& stem, const std::string& input, const std::optional<std::string>& answer) {
    const auto holds = [](const fs::path& path, const std::string& text) {
        return is_file(path) && read_file(path) == text;
    };
    for (int copy = 1;; ++copy) {
        const std::string name = stem.string() + (copy > 1 ? "_" + std::to_string(copy) : "");
        fs::path in = name + ".in";
        const fs::path out = name + ".out";
        if (is_taken(name + ".ans")) continue;  // It would outrank ours.
        if (holds(in, input) && (answer ? holds(out, *answer) : !is_taken(out))) return in;
        // The answer goes first: without its input it is not yet a test.
        if (!is_taken(in) && !is_taken(out) && (!answer || create_file(out, *answer)) && create_file(in, input))
            return in;
    }
}

}  // namespace judge
