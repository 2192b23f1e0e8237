// `judge add`: saves a pasted test for one source.
#pragma once

#include "problem/target.hpp"
#include "support/context.hpp"

namespace judge {

using Prompt = std::function<void(std::string_view)>;

// Reads the input from stdin, and after a line that is the `separator` the answer. `prompt` is called only if a person
// is typing. Without a `name`, the test gets the next free number. Returns the files that it wrote.
Paths add_test(const Target& target, std::string name, const std::string& separator, const Prompt& prompt,
               const Context& context);

}  // namespace judge
