// The commands that add to a kit, for people.
#pragma once

#include "companion/server.hpp"
#include "report/terminal.hpp"

namespace judge {

// One a line.
void print_paths(Terminal& terminal, const Paths& paths);

ListenEvents listen_events(Terminal& terminal, const Path& kit);

}  // namespace judge
