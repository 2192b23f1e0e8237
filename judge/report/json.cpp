#include "report/json.hpp"

#include <nlohmann/json.hpp>

namespace judge {
namespace {

using Json = nlohmann::ordered_json;

std::string document(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json json_of(Verdict verdict) { return verdict == Verdict::unjudged ? Json() : Json(name_of(verdict)); }

void add_evidence(Json& json, const Evidence& evidence) {
    if (evidence.actual) json.update({{"line", evidence.actual->line}, {"column", evidence.actual->column}});
    if (evidence.output) json["output"] = evidence.output->text;
    if (!evidence.errors.empty()) json["stderr"] = evidence.errors;
    if (!evidence.dialogue.empty()) json["dialogue"] = evidence.dialogue;
    if (const auto& found = evidence.diagnosis) {
        json["diagnosis"] = {{"cause", found->cause}, {"file", found->file.string()}, {"line", found->line}};
    }
}

Json json_of(const std::vector<TestResult>& results) {
    Json tests = Json::array();
    for (const auto& [test, graded] : results) {
        Json json = {{"name", test.name},
                     {"verdict", json_of(graded.verdict)},
                     {"time_ms", static_cast<double>(graded.time.count()) / 1000},
                     {"memory_kb", graded.memory_kb},
                     {"message", graded.message}};
        if (graded.loose_layout) json["note"] = "the whitespace differs, which stricter judges would not accept";
        add_evidence(json, graded.evidence);
        tests.push_back(std::move(json));
    }
    return tests;
}

Json json_of(const ProblemCheck& check) {
    Json solutions = Json::array();
    for (const SolutionCheck& solution : check.solutions) {
        solutions.push_back({{"source", shown(solution.source)},
                             {"promised", json_of(solution.promised)},
                             {"verdict", json_of(solution.verdict)},
                             {"ok", solution.keeps_promise()},
                             {"message", solution.compiler_errors},
                             {"tests", json_of(solution.results)}});
    }
    return {{"id", check.id},
            {"ok", check.could_judge() && check.broken_promises() == 0},
            {"template", check.is_template},
            {"errors", check.faults},
            {"solutions", solutions}};
}

}  // namespace

std::string as_json(const TestReport& report) {
    return document({{"verdict", json_of(report.verdict)},
                     {"message", report.compiler_message},
                     {"tests", json_of(report.results)}});
}

std::string as_json(const std::vector<ProblemCheck>& checks) {
    Json problems = Json::array();
    bool ok = true;
    for (const ProblemCheck& check : checks) {
        problems.push_back(json_of(check));
        ok = ok && problems.back()["ok"].get<bool>();
    }
    return document({{"ok", ok}, {"problems", problems}});
}

std::string as_json(const StressReport& report, const std::string& replay) {
    Json json = {{"verdict", json_of(report.verdict)}, {"runs", report.hunt.runs}};
    if (report.verdict == Verdict::CE) json["message"] = report.compiler_errors;
    if (!report.reduction) return document(json);
    const Specimen& smallest = report.reduction->smallest;
    const auto path = [](const fs::path& file) { return file.empty() ? Json() : Json(shown(file)); };
    json.update({{"seed", report.hunt.failure->seed},
                 {"input", smallest.input},
                 {"expected", smallest.expected.value_or("")},
                 {"actual", smallest.actual},
                 {"message", smallest.graded.message},
                 {"original_bytes", report.hunt.failure->input.size()},
                 {"validated", report.reduction->validated},
                 {"saved", path(report.saved)},
                 {"saved_generated", path(report.saved_generated)},
                 {"replay", replay}});
    add_evidence(json, smallest.graded.evidence);
    return document(json);
}

std::string error_as_json(std::string_view message) { return document({{"error", message}}); }

}  // namespace judge
