// Undoes what TeX, Markdown and a browser's copy do to a statement.
#pragma once

#include <string>

namespace judge::statement {

// The same prose with ASCII signs, each formula once, its scripts as a_{i} and 10^{5}, and a paragraph on one line.
std::string plain_text(std::string_view pasted);

}  // namespace judge::statement
