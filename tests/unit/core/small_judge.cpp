// A whole judge from the `core` library alone: small_judge SOURCE judges it on the tests near it.
#include <cstdio>

#include "core/discover/discover.hpp"
#include "core/grade/grade.hpp"
#include "core/settings/toml.hpp"

namespace judge {
namespace {

void judge_source(const Path& source) {
    const auto ignore = [](const std::string&) {};
    const Context context{.step = ignore, .progress = ignore, .warning = ignore};

    const Settings settings = settings_from(read_comment(source));
    const std::vector<Test> tests = tests_near(source).tests;
    const Program solution = compile(source, settings.toolchain, context);
    const Recorder printer{
        .is_wanted = [](size_t, const Test&) { return true; },
        .record = [](size_t,
                     const Result& result) { fmt::print("{} {}\n", name_of(result.verdict), result.test.name); }};
    judge_all(prepare_grading(settings, context), {solution}, tests, printer, context);
}

}  // namespace
}  // namespace judge

int main(int count, char** words) try {
    if (count != 2) judge::fail("name one source");
    judge::judge_source(words[1]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
