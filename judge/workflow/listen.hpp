// `judge listen`: an HTTP server on loopback for the Competitive Companion extension.
#pragma once

#include "support/events.hpp"
#include "workflow/import.hpp"

namespace judge {

struct ListenEvents : Events {
    std::function<void(int port)> listening;
    std::function<void(const Imported&)> imported;
};

// Serves until it is cancelled or, with `once`, until a whole batch has come. Port 0 takes any free one. Returns
// false if a problem of that batch could not be stored.
bool listen_for_problems(const fs::path& kit, int port, bool once, const ListenEvents& events);

}  // namespace judge
