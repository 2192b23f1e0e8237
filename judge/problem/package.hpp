// Readers of other people's problem formats. Each gives the same Problem as a kit's, and writes nothing.
#pragma once

#include "problem/problem.hpp"

namespace judge {

// A folder with problem.yaml: the legacy format, or 2025-09 and its drafts.
Problem read_kattis_package(const Path& folder);

// A folder with problem.xml: a standard or a full package.
Problem read_polygon_package(const Path& folder);

// It is an Error if `path`, with its links followed, leads out of the package.
Path inside_package(const Path& folder, const Path& path);

// A setting as if the package's own file had given it.
void assign(Problem& problem, std::string_view key, const std::string& text, const std::string& origin);

// Why a program cannot be run here. Empty if it can.
std::string obstacle_to(const Path& program, const std::string& entrypoint = "");

}  // namespace judge
