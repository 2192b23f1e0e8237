// Settings that are typed once: in a judge.toml, or in a comment at the top of a source.
#pragma once

#include "problem/settings.hpp"

namespace judge {

// The user's own judge.toml, then the nearest one in or above `folder`, as far as they exist.
Paths config_files(const Path& folder);

Assignments read_config(const Path& file);

// From lines such as "// judge: -t 1 -DLOCAL" among the first ten.
Assignments read_comment(const Path& source);

// Checks one line of a TOML file against the settings table. `other_keys` are those that the file takes besides.
Assignment assignment_in(const Path& file, uint32_t line, const std::string& key, const std::string& text,
                         Words other_keys);

}  // namespace judge
