// The commands that add to a kit, for people.
#pragma once

#include "report/terminal.hpp"
#include "workflow/listen.hpp"

namespace judge {

// One a line.
void print_paths(Terminal& terminal, const Paths& paths);

ListenEvents listen_events(Terminal& terminal, const fs::path& kit);

}  // namespace judge
