// `judge listen`: receives problems from the browser.
#pragma once

#include "companion/server/server.hpp"

namespace judge {

// Loads the server, and calls judge_serve().
bool listen_for_problems(const fs::path& kit, int port, bool once, const ListenEvents& events, const Context& context);

}  // namespace judge
