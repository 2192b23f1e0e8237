#include "workflow/add.hpp"

#include "problem/decode.hpp"
#include "problem/door.hpp"
#include "process/console.hpp"
#include "support/os.hpp"

namespace judge {
namespace {

// The two sides of the line that is the `separator`.
std::pair<std::string, std::optional<std::string>> split_at(const std::string& separator, const std::string& text) {
    std::optional<std::pair<size_t, size_t>> found;
    for (size_t begin = 0, end = 0, number = 1; begin < text.size(); begin = end, ++number) {
        end = std::min(text.size() - 1, text.find('\n', begin)) + 1;
        if (trimmed(std::string_view(text).substr(begin, end - begin)) != separator) continue;
        if (found) {
            fail(
                "line {} is a second {}, so it is unclear where the answer starts, and nothing was saved. Put another "
                "line "
                "before the answer and name it, as in `judge add --separator {}`",
                number, separator, separator == "===" ? "@@@" : "===");
        }
        found = {begin, end};
    }
    if (!found) return {text, std::nullopt};
    return {text.substr(0, found->first), text.substr(found->second)};
}

std::string read_pasted(const std::string& separator, const Prompt& prompt, const Context& context) {
    InputReader reader;
    const std::string_view key = os::customs().end_of_input;
    if (reader.is_typed())
        prompt(fmt::format("Paste the input. Then type a line {} to add its answer, or press {}.\n", separator, key));
    const auto on_line = [&](std::string_view line) {
        if (trimmed(line) == separator) prompt(fmt::format("Paste the answer, then press {}.\n", key));
    };
    return decoded(reader.all(context.stop, on_line)).text();
}

}  // namespace

Paths add_test(const Target& target, std::string name, const std::string& separator, const Prompt& prompt,
               const Context& context) {
    if (separator.empty() || trimmed(separator) != separator) fail("--separator: give it a word, such as ===");
    const Found found = stored_tests(target);
    if (found.own_folder.empty())
        fail("{} is a package, and nothing is written into one", shown(target.problem->folder));
    const auto is_free = [&](const std::string& candidate) {
        const auto is_there = [&](const char* extension) {
            return is_taken(found.own_folder / (candidate + extension));
        };
        return std::ranges::count(found.tests, candidate, &Test::name) == 0 &&
               std::ranges::none_of(std::array{".in", ".out", ".ans"}, is_there);
    };
    if (Path(name).has_parent_path() || name.starts_with('.')) fail("--name: \"{}\" is not a plain name", name);
    if (!name.empty() && !is_free(name)) fail("there is a test \"{}\" already; nothing was changed", name);
    for (size_t number = found.tests.size() + 1; name.empty() || !is_free(name); ++number)
        name = std::to_string(number);

    auto [input, answer] = split_at(separator, read_pasted(separator, prompt, context));
    if (answer && trimmed(*answer).empty()) answer.reset();
    if (trimmed(input).empty() && !answer) fail("the input is empty, so nothing was saved");
    const Path saved = store_test(found.own_folder / name, input, answer);
    return answer ? Paths{saved, saved.with_extension(".out")} : Paths{saved};
}

}  // namespace judge
