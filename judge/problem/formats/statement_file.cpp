#include "problem/formats/problem.hpp"

#include "core/settings/toml.hpp"

namespace judge {
namespace {

Words sentences_in(const Toml& list) {
    if (list.kind != Toml::array) fail("{} is a list of sentences, or [] for none", list.key);
    return mapped(list.items, &Toml::text);
}

std::string list_text(std::string_view key, const Words& sentences) {
    std::string lines;
    for (const std::string& sentence : sentences) lines += "    " + toml_string(sentence) + ",\n";
    return lines.empty() ? "" : fmt::format("{} = [\n{}]\n", key, lines);
}

}  // namespace

StatementFile read_statement_file(const Path& path) {
    StatementFile file;
    if (!is_file(path)) return file;
    read_toml(path).for_each([&](const Toml& entry) {
        if (entry.key == "guesses") {
            file.doubts.guesses = sentences_in(entry);
        } else if (entry.key == "unread") {
            file.doubts.unread = sentences_in(entry);
        } else if (entry.key == "modulus") {
            file.answers.modulus = entry.text();
            if (parse_number<int64_t>(entry.text()).value_or(0) < 2) fail("modulus is a whole number, at least 2");
        } else if (entry.key == "answer_kind") {
            file.answers.kind = entry.text();
            if (!is_one_of(entry.text(), {"integer", "real", "yes_no"})) fail("answer_kind is integer, real or yes_no");
        } else {
            file.settings.push_back(assignment_in(entry, {"guesses", "unread", "modulus", "answer_kind"}));
        }
    });
    return file;
}

std::string statement_file_text(const StatementFile& file) {
    std::string text = "# Read from the problem's page. Correct it freely: once it is edited, it is never replaced.\n";
    for (const Assignment& given : file.settings) {
        const std::string& value = given.value.text;
        text += fmt::format("{} = {}\n", given.setting->key, value == "true" ? value : toml_string(value));
    }
    if (!file.answers.modulus.empty()) text += fmt::format("modulus = {}\n", file.answers.modulus);
    if (!file.answers.kind.empty()) text += fmt::format("answer_kind = {}\n", toml_string(file.answers.kind));
    if (file.doubts.empty()) return text;
    return text +
           "\n# A failure that depends on one of these is a suspect. Check each against the page, and delete it.\n" +
           list_text("guesses", file.doubts.guesses) + list_text("unread", file.doubts.unread);
}

}  // namespace judge
