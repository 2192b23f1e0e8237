// What an executable file says about itself.
#pragma once

#include "support/file.hpp"

namespace judge {

// The memory that it declares for its code and globals, touched or not. 0 unless it is a 64-bit ELF file.
int64_t declared_bytes(const fs::path& executable);

}  // namespace judge
