// The programs of a stress test, and one thread's bench for running them.
#pragma once

#include "grade/grade.hpp"
#include "workflow/authors.hpp"

namespace judge {

struct Experiment {
    Authors authors;
    Rules rules;
    Program solution;
    Words pattern;  // The generator's arguments, with {seed} and {size}.
    int64_t most_size = 0;

    Words arguments(uint64_t seed) const { return generator_arguments(authors.options, pattern, seed, most_size); }
};

// An input, and how the solution did on it.
struct Specimen {
    uint64_t seed = 0;
    std::string input;
    std::optional<std::string> expected;  // Empty text if only a checker decides; nothing if no one does.
    std::string actual;
    Graded graded;
};

// How runs are started: as `judge test` does it, or by the faster forking of a paused copy.
enum class Pace { ordinary, forking };

class Lab {
public:
    Lab(const Experiment& experiment, Pace pace) : experiment_(experiment), worker_(pace == Pace::forking) {}

    // What the generator prints for a seed.
    std::string generated(uint64_t seed, const Words& environment = {});

    // Puts an input to the validator, the reference and the solution. If one of the first two objects or fails, the
    // Error names the culprit.
    Specimen examine(uint64_t seed, std::string input);

private:
    const Experiment& experiment_;
    Worker worker_;
    File input_ = File::scratch(), answer_ = File::scratch();
};

}  // namespace judge
