// An HTTP server on loopback for the Competitive Companion extension. It is built as a module of its own.
#pragma once

#include "companion/import.hpp"
#include "support/context.hpp"

namespace judge {

struct ListenEvents {
    std::function<void(int port)> listening;
    std::function<void(const Imported&)> imported;
};

// Serves until it is cancelled or, with `once`, until a whole batch has come. Port 0 takes any free one. Returns
// false if a problem of that batch could not be stored.
extern "C" bool judge_serve(const fs::path& kit, int port, bool once, const ListenEvents& events,
                            const Context& context);

}  // namespace judge
