// The programs that make a test: the generator writes its input, the validator vouches for it, the reference answers
// it. When one of them fails, the Error names it.
#pragma once

#include "grade/worker.hpp"

namespace judge {

struct Authors {
    Options options;
    std::optional<Program> generator, validator, reference;
};

// Compiles those that `options` name. An interactive problem gets no reference, which would have no one to talk to.
Authors make_authors(const Options& options, const Events& events);

// Those in `options`, then `more`, with {seed} and {size} filled in. Without a {seed}, the seed goes first.
Words generator_arguments(const Options& options, const Words& more, uint64_t seed, int64_t most_size);

// Replaces the content of `input` with what the generator prints, decoded as a test file would be.
void generate(Worker& worker, const Authors& authors, const Words& arguments, File& input,
              const Words& environment = {});

// What the validator has against `input`. Nothing if it is valid, or if there is no validator.
std::optional<std::string> objection(Worker& worker, const Authors& authors, const File& input);

// Validates what the generator printed for `arguments`, and replaces the content of `answer` with the reference's.
// Without a reference, `answer` is left as it is.
void complete_test(Worker& worker, const Authors& authors, const Words& arguments, const File& input, File& answer);

}  // namespace judge
