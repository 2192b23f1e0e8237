#include "workflow/add.hpp"

#include "problem/decode.hpp"
#include "problem/scaffold.hpp"
#include "process/backend.hpp"
#include "support/os.hpp"

namespace judge {
namespace {

// The two sides of the first line "---".
std::pair<std::string, std::optional<std::string>> split_at_dashes(const std::string& text) {
    for (const std::string_view line : split(text, '\n')) {
        if (trimmed(line) != "---") continue;
        const size_t begin = line.data() - text.data();
        return {text.substr(0, begin), text.substr(std::min(text.size(), begin + line.size() + 1))};
    }
    return {text, std::nullopt};
}

std::string read_pasted(const std::function<void(std::string_view)>& prompt, const Context& context) {
    const bool is_typed = os::is_terminal(0);
    const std::string_view key = os::customs().end_of_input;
    if (is_typed) prompt(fmt::format("Paste the input. Then type a line --- to add its answer, or press {}.\n", key));
    File pasted = File::scratch();
    for (std::string bytes; !(bytes = read_input(context.stop)).empty(); pasted.write(bytes)) {
        if (is_typed && trimmed(bytes) == "---") prompt(fmt::format("Paste the answer, then press {}.\n", key));
    }
    throw_if_stopped(context.stop);
    return decoded(std::move(pasted)).text();
}

}  // namespace

Paths add_test(const Target& target, std::string name, const std::function<void(std::string_view)>& prompt,
               const Context& context) {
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

    auto [input, answer] = split_at_dashes(read_pasted(prompt, context));
    if (answer && trimmed(*answer).empty()) answer.reset();
    if (trimmed(input).empty() && !answer) fail("the input is empty, so nothing was saved");
    const Path saved = store_test(found.own_folder / name, input, answer);
    return answer ? Paths{saved, saved.with_extension(".out")} : Paths{saved};
}

}  // namespace judge
