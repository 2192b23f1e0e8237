// A Kattis package's submissions, and what each promises.
#include <set>

#include "problem/kattis.hpp"
#include "problem/language.hpp"

namespace judge {
namespace {

// The format has four verdicts.
std::vector<Verdict> verdicts_for(const Words& names, const Yaml& origin) {
    using enum Verdict;
    const std::map<std::string, std::vector<Verdict>> meanings = {
        {"AC", {AC}}, {"WA", {WA, PE}}, {"TLE", {TLE}}, {"RTE", {RE, MLE, OLE}}};
    std::vector<Verdict> verdicts;
    for (const std::string& name : names) {
        if (!meanings.contains(name)) origin.fail(fmt::format("\"{}\" is not AC, WA, TLE or RTE", name));
        append(verdicts, meanings.at(name));
    }
    return verdicts;
}

const Words RULE_KEYS = {"language", "entrypoint", "authors", "model_solution",    "permitted",
                         "required", "score",      "message", "use_for_time_limit"};

// Why the `language` that submissions.yaml gives cannot be honoured. Empty if it is that of the source's extension.
std::string obstacle_in_language(const std::string& code, const Path& source) {
    if (code == "python2") return "it is Python 2";
    const std::string own = language_of(source)->name;
    const bool is_own = code == own || (own == "python" && code.starts_with("python3")) ||
                        (own == "cpp" && code == "cppgmp") || (own == "c" && code == "cgmp");
    return code.empty() || is_own ? "" : fmt::format("its language is {}, but its extension says {}", code, own);
}

class SubmissionReader {
public:
    explicit SubmissionReader(KattisPackage& package) : package_(package) {}

    void read() {
        for (const Path& kind : package_entries(folder_ / "submissions")) {
            for (const Path& program : package_entries(kind)) add(inside_package(folder_, program));
        }
        for (const auto& [pattern, rules] : rules_) {
            if (!used_patterns_.contains(pattern))
                leave_out(fmt::format("has \"{}\", which fits no submission", pattern));
        }
        const auto is_accepted = [](const Promise& promise) { return promise.name.starts_with("accepted/"); };
        const auto is_quick = [&](const Promise& promise) {
            return is_accepted(promise) && is_one_of(promise.source.extension().string(), {".cpp", ".cc"});
        };
        auto reference = std::ranges::find_if(problem_.promises, is_quick);
        if (reference == problem_.promises.end()) reference = std::ranges::find_if(problem_.promises, is_accepted);
        if (reference != problem_.promises.end()) problem_.base.makers.reference = reference->source;
    }

private:
    void leave_out(const std::string& reason) {
        if (std::ranges::count(problem_.skipped, reason, &LeftOut::reason) == 0)
            problem_.skipped.push_back({file_, reason});
    }

    void add_expectations(Promise& promise, const Yaml& rules, Expectation expectation) {
        if (rules["permitted"]) expectation.permitted = verdicts_for(rules["permitted"].words(), rules["permitted"]);
        if (rules["required"]) expectation.required = verdicts_for(rules["required"].words(), rules["required"]);
        if (const Words score = rules["score"].words(); !score.empty())
            expectation.score = {rules["score"].number_in(score[0]), rules["score"].number_in(score.back())};
        expectation.message = rules["message"].text();
        const std::string use = lowered(rules["use_for_time_limit"].text("true"));
        if (use == "lower" && expectation.permitted.empty())
            expectation.permitted = verdicts_for({"AC", "WA", "RTE"}, {});
        if (use == "upper" && expectation.required.empty()) expectation.required = {Verdict::TLE};
        expectation.bounds_time_limit = is_one_of(use, {"true", "lower"}) && !expectation.permitted.empty() &&
                                        !contains(expectation.permitted, Verdict::TLE);
        promise.expectations.push_back(expectation);
        for (const auto& [key, inner] : rules.entries()) {
            if (contains(RULE_KEYS, key)) continue;
            const Expectation part{.tests = key};
            if (inner.is_map() && std::ranges::any_of(problem_.tests, [&](auto& test) { return part.covers(test); })) {
                add_expectations(promise, inner, part);
            } else {
                leave_out(fmt::format("has \"{}\", which is neither a key nor a test", key));
            }
        }
    }

    // Nothing for a folder that promises nothing.
    std::optional<Promise> promise_of(const Path& program, const std::string& name) {
        // By folder: the verdicts of the first failure in the legacy format, and those permitted and required since.
        const std::map<std::string, std::array<Words, 3>> usual = {
            {"accepted", {{{"AC"}, {"AC"}, {}}}},
            {"wrong_answer", {{{"WA"}, {"AC", "WA"}, {"WA"}}}},
            {"time_limit_exceeded", {{{"TLE"}, {"AC", "TLE"}, {"TLE"}}}},
            {"run_time_error", {{{"RTE"}, {"AC", "RTE"}, {"RTE"}}}},
            {"rejected", {{{"WA", "TLE", "RTE"}, {}, {"WA", "TLE", "RTE"}}}},
            {"brute_force", {{{"TLE", "RTE"}, {"AC", "TLE", "RTE"}, {"TLE", "RTE"}}}}};
        const std::string kind = program.parent_path().filename();
        Promise promise{.source = program, .name = name, .verdicts = {}, .is_partial = kind == "partially_accepted"};
        const auto stated = std::ranges::find(rules_, kind, &std::pair<std::string, Yaml>::first);
        Expectation own;
        if (usual.contains(kind)) {
            const auto& [first, permitted, required] = usual.at(kind);
            promise.label = replaced(joined(first, "|"), "RTE", "RE");
            if (package_.is_legacy || (kind == "accepted" && stated == rules_.end()))
                promise.verdicts = verdicts_for(first, {});
            if (promise.verdicts.empty())
                own = {.permitted = verdicts_for(permitted, {}), .required = verdicts_for(required, {})};
            if (kind != "accepted") promise.tree = package_.tree;
        }
        if (kind == "accepted" && !promise.verdicts.empty())
            promise.expectations.push_back({.bounds_time_limit = true});
        if (stated != rules_.end() || (usual.contains(kind) && promise.verdicts.empty()))
            add_expectations(promise, stated != rules_.end() ? stated->second : Yaml(), own);
        for (const auto& [pattern, rules] : rules_) {
            if (pattern != kind && matches(pattern, name)) add_expectations(promise, rules, {});
        }
        return usual.contains(kind) || promise.is_partial || !promise.expectations.empty() ? std::optional(promise)
                                                                                           : std::nullopt;
    }

    void add(const Path& program) {
        const std::string name = program.lexically_relative(folder_ / "submissions");
        PackageProgram& own = problem_.base.toolchain.package_programs[program];
        own.constants = package_.constants;
        std::string language;
        for (const auto& [pattern, rules] : rules_) {
            if (!matches(pattern, name)) continue;
            used_patterns_.insert(pattern);
            own.entrypoint = rules["entrypoint"].text(own.entrypoint);
            language = rules["language"].text(language);
        }
        const std::optional<Promise> promise = promise_of(program, name);
        std::string obstacle = promise ? obstacle_to(program, own.entrypoint) : "its folder promises nothing";
        if (obstacle.empty())
            obstacle =
                obstacle_in_language(language, is_folder(program) ? sources_in(program, own.entrypoint)[0] : program);
        if (obstacle.empty()) problem_.promises.push_back(*promise);
        if (!obstacle.empty()) problem_.skipped.push_back({program, "is skipped: " + obstacle});
    }

    KattisPackage& package_;
    Problem& problem_ = package_.problem;
    Path folder_ = problem_.folder, file_ = folder_ / "submissions/submissions.yaml";
    std::vector<std::pair<std::string, Yaml>> rules_ = (package_.is_legacy ? Yaml() : Yaml::read(file_)).entries();
    std::set<std::string> used_patterns_;
};

}  // namespace

void read_kattis_submissions(KattisPackage& package) { SubmissionReader(package).read(); }

}  // namespace judge
