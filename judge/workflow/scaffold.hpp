// `judge new`: lays out a problem from templates.
#pragma once

#include <map>
#include <vector>

#include "support/file.hpp"

namespace judge {

// Keys of problem.toml, with their values as TOML.
using TomlValues = std::map<std::string, std::string>;

// Makes problems/ID and testdata/ID, and returns the files it wrote. It is an Error if the problem exists.
std::vector<fs::path> create_problem(const fs::path& kit, const std::string& id, TomlValues values);

}  // namespace judge
