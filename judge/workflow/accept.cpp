#include "workflow/accept.hpp"

#include "problem/door.hpp"
#include "problem/pairing.hpp"
#include "testgen/suite.hpp"

namespace judge {

Acceptance accept_outputs(const Target& target, const Words& names, const Context& context) {
    const Settings& settings = target.settings;
    if (settings.referees.interactive || !settings.referees.interactor.empty()) {
        fail("an interactive problem has no output to keep");
    }
    const Found stored = stored_tests(target);
    if (stored.own_folder.empty())
        fail("{} is a package, and nothing is written into one", shown(target.problem->folder));
    std::vector<Test> tests =
        names.empty() ? stored.tests : suite_of(target, {.names = names, .is_exact = true}, context).tests;
    std::erase_if(tests,
                  [&](const Test& test) { return names.empty() && (!test.answer.empty() || !test.container.empty()); });
    for (const Test& test : tests) {
        if (!test.container.empty())
            fail("the test {} is kept in {}; change it there", test.name, shown(test.container));
        if (std::ranges::count(stored.tests, test.input, &Test::input) == 0) {
            fail("the test {} is generated, and its answer is the reference's", test.name);
        }
        if (!test.answer.empty()) require_own_answer(test, stored.tests);
    }

    const Program solution = compile_solution(target.source, settings, context);
    const Rules rules{.running = settings.running};
    Worker worker(context.stop);
    Acceptance acceptance;
    for (const Test& test : tests) {
        const Result result = grade_test(worker, rules, solution, {.name = test.name, .input = test.input});
        if (is_failure(result.verdict) || !result.hint.empty()) {
            acceptance.refused.push_back(result);
        } else if (!test.answer.empty()) {
            replace_answer(test, worker.output.text());
            acceptance.written.push_back(test.answer);
        } else if (!create_user_file(acceptance.written.emplace_back(answer_path_for(test)), worker.output.text())) {
            fail("{} exists already, and was left as it is", shown(acceptance.written.back()));
        }
    }
    return acceptance;
}

}  // namespace judge
