#include "report/junit.hpp"

#include <algorithm>

#include "report/visible.hpp"

namespace judge {
namespace {

struct TestCase {
    std::string name;
    microseconds time{};
    std::string element;  // "failure", "error", "skipped", or empty for a pass.
    std::string message, details;
};

std::string escaped(std::string_view bytes) {
    std::string text = visible(bytes);
    for (const auto& [raw, entity] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}) {
        text = replaced(text, raw, entity);
    }
    return text;
}

std::string suite(const std::string& name, const std::vector<TestCase>& entries) {
    const auto count = [&](const std::string& element) {
        return std::ranges::count(entries, element, &TestCase::element);
    };
    std::string xml = fmt::format("<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
                                  escaped(name), entries.size(), count("failure"), count("error"), count("skipped"));
    for (const TestCase& entry : entries) {
        xml += fmt::format(R"(  <testcase classname="{}" name="{}" time="{:.4f}">)", escaped(name), escaped(entry.name),
                           seconds(entry.time));
        if (!entry.element.empty()) {
            xml += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", entry.element, escaped(entry.message),
                               escaped(entry.details));
        }
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n";
}

std::string document(const std::string& suites) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n" + suites + "</testsuites>\n";
}

}  // namespace

std::string as_junit(const TestReport& report) {
    std::vector<TestCase> entries;
    if (report.compile_error) entries.push_back({"compile", {}, "failure", "CE", report.compile_error->what()});
    for (const Result& result : report.results) {
        const char* element = is_failure(result.verdict) ? "failure" : result.verdict == Verdict::AC ? "" : "skipped";
        entries.push_back({result.test.name, result.time, element,
                           fmt::format("{}: {}", name_of(result.verdict), result.message), result.evidence.errors});
    }
    return document(suite(shown(report.source), entries));
}

std::string as_junit(const std::vector<ProblemCheck>& checks) {
    std::string suites;
    for (const ProblemCheck& check : checks) {
        std::vector<TestCase> entries;
        if (check.is_template) entries.push_back({"problem", {}, "error", "still a bare template", ""});
        if (!check.faults.empty())
            entries.push_back({"problem", {}, "error", check.faults[0], joined(check.faults, "\n")});
        for (const Entry& solution : check.solutions) {
            microseconds time{};
            for (const Result& result : solution.results) time += result.time;
            entries.push_back({solution.promise.name, time, solution.keeps_promise() ? "" : "failure",
                               fmt::format("promises {} but {}", solution.promise.in_words(), solution.broken),
                               solution.results.empty() ? solution.message : solution.results.back().message});
        }
        suites += suite(check.id, entries);
    }
    return document(suites);
}

}  // namespace judge
