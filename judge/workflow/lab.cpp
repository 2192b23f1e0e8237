#include "workflow/lab.hpp"

namespace judge {

std::string Lab::generated(uint64_t seed, const Words& environment) {
    generate(worker_, experiment_.authors, experiment_.arguments(seed), input_, environment);
    return input_.text();
}

Specimen Lab::examine(uint64_t seed, std::string input) {
    Specimen specimen{seed, std::move(input)};
    input_.clear();
    input_.write(specimen.input);
    complete_test(worker_, experiment_.authors, experiment_.arguments(seed), input_, answer_);
    const bool has_answer = experiment_.authors.reference || experiment_.rules.checker;
    try {
        specimen.graded = grade(worker_, experiment_.rules, experiment_.solution,
                                {input_, has_answer ? &answer_ : nullptr, false, &specimen.actual});
    } catch (const Error& error) {
        fail("seed {}: {}", seed, error.what());
    }
    if (has_answer && is_failure(specimen.graded.verdict)) specimen.expected = answer_.text();
    return specimen;
}

}  // namespace judge
