// What a verdict does not show. Every command that judges ends with these sentences.
#pragma once

#include "compile/compiler.hpp"
#include "grade/result.hpp"
#include "suite/suite.hpp"

namespace judge {

// A hunt's test has this in its name if only a guess says that its input is legal.
constexpr const char* SUSPECT_MARK = "-suspect";

// Of the settings and the tests, of the build, and of the runs.
Words unchecked_in(const Target& target, const Suite& suite);
Words unchecked_in(const BuildRemarks& remarks);
Words unchecked_in(const std::vector<Result>& results);

// Files near the tests that would set limits or a checker elsewhere, and are not read here.
std::vector<LeftOut> unread_settings(const Target& target, const std::vector<Test>& tests);

// For a source that the judge chose: those in the named folders, which the user may have meant.
Words sources_passed_over(const Path& source, const Paths& places);

// A solution agrees with itself on every input. If it is its own reference, another is taken, or else it is an Error.
void choose_other_reference(Target& target, const Context& context);

}  // namespace judge
