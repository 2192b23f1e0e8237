// What an executable file says about itself. Only 64-bit ELF files say anything.
#pragma once

#include "support/file.hpp"

namespace judge {

// The memory that it declares for its code and globals, touched or not.
Bytes declared_memory(const fs::path& executable);

// Whether a copy that `library` forks is the same as a plain start: no code but the standard libraries' runs before
// the pause, and no global of the program takes the place of a function that the library calls.
bool can_pause(const fs::path& executable, const fs::path& library);

}  // namespace judge
