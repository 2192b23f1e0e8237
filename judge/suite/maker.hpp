// The programs that make a test: the generator writes its input, the validator checks it, the reference answers
// it. When one of them fails, the Error names it.
#pragma once

#include "grade/grade.hpp"
#include "input/description.hpp"
#include "target/target.hpp"

namespace judge {

struct InvalidInput : Error {
    using Error::Error;
};

struct ReferenceFailed : Error {
    using Error::Error;
    bool timed_out = false;
};

struct TestMaker {
    std::optional<Program> generator, reference;
    std::vector<Program> validators;
    std::optional<Referee> interactor;  // The reference talks with it, and what it then writes is the answer.
    std::optional<Description> description;
    RunSettings running;
    Limits limits;
    bool answer_is_for_checker = false, validators_must_say_42 = false;

    // What the generator prints, decoded as a test file would be. Without a generator, the description gives the input,
    // and the arguments are a seed, then a largest size or the word "largest".
    File generate(Worker& worker, const Words& arguments, const Words& environment = {}) const;

    // What the description or the validator has against `input`. Nothing if it is valid.
    std::optional<std::string> validation_error(Worker& worker, const File& input, const Test& test = {}) const;

    // Validates what the generator printed for `arguments`, and gives the reference's answer, if there is a reference.
    std::optional<File> answer(Worker& worker, const File& input, const Words& arguments, const Test& test = {}) const;
};

// Compiles those three kinds, where `settings` name them. None of them may print more than `output`, or the output
// limit.
TestMaker make_test_maker(const Settings& settings, const Context& context, Bytes output = 256 * MB);

// Nothing if the settings have none.
std::optional<Description> description_in(const Settings& settings);

// It is an Error if the target has neither a generator nor a description.
void require_generator(const Target& target);

// The generator's arguments for any seed.
class SeedArguments {
public:
    SeedArguments() = default;
    // Those in `settings`, then `more`. Without a {seed} among them, the seed goes first, or last for testlib.
    SeedArguments(const Settings& settings, const Words& more, int64_t most_size);

    Words operator()(uint64_t seed) const;

private:
    Words pattern_;
    int64_t most_size_ = 0;
};

// Somewhere new, at the start of a cycle of {size}, and small enough for a generator's atoi.
uint64_t fresh_seed();

}  // namespace judge
