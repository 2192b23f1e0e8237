// Turns text as editors and shells save it into what a judge would feed: UTF-8, no byte order mark, LF.
#pragma once

#include <optional>

#include "support/file.hpp"

namespace judge {

enum class LastNewline { add, leave };

// A clean copy, or nothing if `file` is clean as it is. Its memory does not grow with the file.
std::optional<File> decoded(const File& file, LastNewline last_newline);

File open_as_text(const fs::path& path, LastNewline last_newline = LastNewline::add);

}  // namespace judge
