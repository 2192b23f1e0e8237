#include "problem/cph.hpp"

#include <nlohmann/json.hpp>

#include "problem/decode.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

// Its name is .SOURCE_HASH.prob, with a hash of the source's whole path. A folder that was moved may have several.
std::optional<Path> newest_prob_file(const Path& source) {
    constexpr size_t HASH_AND_EXTENSION = 32 + 5;
    const std::string start = '.' + source.filename().string() + '_';
    std::optional<Path> newest;
    std::error_code absent;
    for (const Path file : fs::directory_iterator(source.parent_path() / ".cph", absent)) {
        const std::string name = file.filename();
        if (!name.starts_with(start) || !name.ends_with(".prob") || name.size() != start.size() + HASH_AND_EXTENSION)
            continue;
        if (!newest || time_of_saving(file) > time_of_saving(*newest)) newest = file;
    }
    return newest;
}

}  // namespace

std::vector<Test> cph_tests(const Path& source) {
    const std::optional<Path> file = newest_prob_file(source);
    if (!file) return {};
    std::vector<Test> tests;
    try {
        const auto problem = nlohmann::json::parse(open_as_text(*file).text());
        for (const nlohmann::json& stored : problem.at("tests")) {
            Test& test = tests.emplace_back(Test{.name = fmt::format("cph-{}", tests.size() + 1), .container = *file});
            const auto hold = [&](const std::string& text) {
                test.held.push_back(std::make_shared<File>(File::holding(text)));
                return test.held.back()->path();
            };
            test.input = hold(stored.at("input"));
            if (const std::string answer = stored.value("output", ""); !answer.empty()) test.answer = hold(answer);
        }
    } catch (const nlohmann::json::exception& error) {
        fail("{}: not a file of cph's: {}", shown(*file), error.what());
    }
    return tests;
}

}  // namespace judge
