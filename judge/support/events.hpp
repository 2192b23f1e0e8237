// How the lower layers speak while they work, without printing.
#pragma once

#include <functional>
#include <string>

namespace judge {

// Each may be called from any thread.
struct Events {
    using Sink = std::function<void(const std::string&)>;

    Sink step;      // Something slow begins, such as a compile.
    Sink progress;  // A passing figure, of use only on a live line.
    Sink warning;
};

}  // namespace judge
