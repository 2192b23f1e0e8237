#include "testgen/run_input.hpp"

#include "grade/judging.hpp"
#include "problem/pairing.hpp"
#include "process/console.hpp"
#include "support/os.hpp"
#include "testgen/suite.hpp"

namespace judge {
namespace {

Test named_test(const Target& target, const std::string& name, const Context& context) {
    if (is_file(name)) return test_named(Listing(absolute_path(name).parent_path()), Path(name).filename());
    const Suite suite = suite_of(target, {.names = {name}}, context);
    if (suite.tests.size() > 1) fail("\"{}\" fits {} and {}", name, suite.tests[0].name, suite.tests[1].name);
    return suite.tests[0];
}

// What is piped or typed. If nothing is piped, the user's own `input_file` serves.
Path given_input(const Path& input_file, const Path& folder, const Context& context) {
    InputReader reader;
    if (reader.is_typed() && is_file(input_file)) return input_file;
    if (reader.is_typed()) context.step(fmt::format("type the input, then press {}", os::customs().end_of_input));
    const File given = reader.all(context.stop);
    if (given.end() == 0 && is_file(input_file)) return input_file;
    File::create(folder / "given").write(given);
    return folder / "given";
}

}  // namespace

Test test_for_run(const Target& target, const std::string& name, const Path& folder, const Context& context) {
    const RunSettings& settings = target.settings.running;
    const bool asks_for_interactor = std::ranges::any_of(target.assignments, [](const Assignment& given) {
        return given.setting->key == "interactor" && given.origin.empty() && !given.value.text.empty();
    });
    if (name.empty() && settings.input_file.empty() && !asks_for_interactor) return {};
    Test test = name.empty() ? Test{.name = "stdin", .input = given_input(settings.input_file, folder, context)}
                             : named_test(target, name, context);
    File::create(folder / "input").write(open_input(test.input, settings));
    test.input = folder / "input";
    return test;
}

}  // namespace judge
