// Makes sure that a checker or an interactor which accepted an output is able to reject one.
#pragma once

#include "grade/grade.hpp"

namespace judge {

// Returns the checker's AC for the worker's output, once the checker has been seen to reject something. If it accepts
// nonsense too, the test is unjudged without an `answer`. With one it is an Error, unless the grading allows that.
Result confirm_acceptance(Result accepted, Worker& worker, const Grading& grading, const File& input,
                          const File& answer);

// Whether the interactor accepts both nonsense and silence.
bool interactor_accepts_anything(Worker& worker, const Grading& grading, const File& input, const File& answer);

}  // namespace judge
