// Makes sure that a checker or an interactor which accepted an output is able to reject one.
#pragma once

#include "grade/grade.hpp"

namespace judge {

// Gives back the checker's AC for the worker's output, if that was earned. Where the checker accepts nonsense too,
// there is no verdict without an `answer`, and with one it is an Error, unless the rules allow it. Once the checker has
// rejected something, this costs nothing.
Result vetted(Result accepted, Worker& worker, const Rules& rules, const File& input, const File& answer);

// Whether the interactor accepts both nonsense and silence.
bool interactor_accepts_anything(Worker& worker, const Rules& rules, const File& input, const File& answer);

}  // namespace judge
