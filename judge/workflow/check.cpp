#include "workflow/check.hpp"

#include <algorithm>

#include "problem/decode.hpp"
#include "problem/language.hpp"
#include "problem/templates.hpp"
#include "process/parallel.hpp"
#include "workflow/authors.hpp"
#include "workflow/suite.hpp"

namespace judge {
namespace {

constexpr std::array<std::pair<std::string_view, Verdict>, 7> PROMISES = {{
    {"accepted", Verdict::AC},
    {"wrong_answer", Verdict::WA},
    {"presentation_error", Verdict::PE},
    {"time_limit_exceeded", Verdict::TLE},
    {"memory_limit_exceeded", Verdict::MLE},
    {"output_limit_exceeded", Verdict::OLE},
    {"run_time_error", Verdict::RE},
}};

bool is_solution(const fs::path& path) {
    return !path.filename().string().starts_with('.') && (language_of(path) != nullptr || find_program(path));
}

void require_known_folders(const fs::path& home) {
    Words known;
    for (const auto& [folder, verdict] : PROMISES) known.emplace_back(folder);
    for (const fs::path& entry : fs::directory_iterator(home)) {
        const std::string name = entry.filename();
        if (is_folder(entry) ? !name.starts_with('.') && std::ranges::count(known, name) == 0 : is_solution(entry)) {
            fail("{} promises no verdict; solutions go in {}", shown(entry), joined(known, ", "));
        }
    }
}

std::vector<SolutionCheck> solutions_of(const Target& target) {
    std::vector<SolutionCheck> solutions = {{target.source, target.source.filename()}};
    const fs::path home = target.problem->solutions();
    if (!is_folder(home)) return solutions;
    require_known_folders(home);
    for (const auto& [folder, verdict] : PROMISES) {
        if (!is_folder(home / folder)) continue;
        std::vector<fs::path> files(fs::recursive_directory_iterator(home / folder), {});
        std::ranges::sort(files, natural_less, [](const fs::path& file) { return file.string(); });
        for (const fs::path& file : files) {
            if (is_solution(file)) solutions.push_back({file, file.lexically_relative(home), verdict});
        }
    }
    return solutions;
}

// Generated tests are validated as they are made.
Words faults_in_stored_tests(const Target& target, const Events& events) {
    Options options = target.options;
    options.generator = options.reference = fs::path();
    const Authors authors = make_authors(options, events);
    const std::vector<Test> tests = stored_tests(target, {}).tests;
    Words faults(tests.size());
    in_parallel(options.jobs, tests.size(), [&](Tasks& tasks) {
        Worker worker;
        for (uint64_t i = 0; tasks.take(i);) {
            const fs::path& input = tests[i].input;
            if (const auto cause =
                    objection(worker, authors, options.raw_input ? File::open(input) : open_as_text(input))) {
                faults[i] = fmt::format("{}: invalid input: {}", shown(input), *cause);
            } else if (tests[i].answer.empty() && options.interactor.empty()) {
                faults[i] = fmt::format("{}: no answer file beside it", shown(input));
            }
        }
    });
    std::erase(faults, "");
    return faults;
}

void judge_solutions(ProblemCheck& check, const Target& target, const Suite& suite, const Events& events) {
    const Rules rules = make_rules(target.options, events);
    std::vector<SolutionCheck> solutions = solutions_of(target);
    std::vector<Program> programs(solutions.size());
    in_parallel(target.options.jobs, solutions.size(), [&](Tasks& tasks) {
        for (uint64_t i = 0; tasks.take(i);) {
            try {
                programs[i] = compile(solutions[i].source, target.options.toolchain, events);
            } catch (const CompileError& error) {
                solutions[i].verdict = Verdict::CE;
                solutions[i].compiler_errors = error.what();
            }
        }
    });
    std::erase_if(programs, [](const Program& program) { return program.source.empty(); });
    const auto record = [&](size_t index, TestResult result) {
        SolutionCheck& solution = *std::ranges::find(solutions, programs[index].source, &SolutionCheck::source);
        solution.verdict = solution.results.emplace_back(std::move(result)).graded.verdict;
        return solution.verdict == Verdict::AC;
    };
    judge_all(rules, programs, suite.tests, record, events);
    check.solutions = std::move(solutions);
}

}  // namespace

size_t ProblemCheck::broken_promises() const {
    return solutions.size() - std::ranges::count_if(solutions, &SolutionCheck::keeps_promise);
}

ProblemCheck check_problem(const fs::path& kit, const std::string& id, const Flags& flags, const Events& events) {
    ProblemCheck check;
    check.id = id;
    try {
        const Target target = resolve(load_problem(kit, id), flags);
        check.title = target.problem->title;
        check.is_template = is_untouched(kit, target.source);
        if (check.is_template) return check;
        check.faults = faults_in_stored_tests(target, events);
        if (!check.faults.empty()) return check;
        const Suite suite = suite_of(target, {}, events);
        check.tests = suite.tests.size();
        judge_solutions(check, target, suite, events);
    } catch (const Error& error) {
        check.faults.emplace_back(error.what());
    }
    return check;
}

}  // namespace judge
