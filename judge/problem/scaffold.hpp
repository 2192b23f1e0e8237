// Adds problems and tests to a user's folders, without touching what is there.
#pragma once

#include <map>
#include <optional>

#include "support/file.hpp"

namespace judge {

// Keys of problem.toml, with their values as TOML.
using TomlValues = std::map<std::string, std::string>;

// It is an Error if `id` is taken, or is no plain name.
void require_free_id(const Path& kit, const std::string& id);

// Makes problems/ID and testdata/ID, and returns the files it wrote.
Paths create_problem(const Path& kit, const std::string& id, TomlValues values);

// Whether a problem's file is still the copy of a template.
bool is_untouched(const Path& kit, const Path& file);

// Writes STEM.in and, with an answer, STEM.out. If either name is taken by something else, it moves on to STEM_2,
// STEM_3 and so on. Returns the input's path.
Path store_test(const Path& stem, const std::string& input, const std::optional<std::string>& answer);

}  // namespace judge
