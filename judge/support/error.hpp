// The one way in which any layer says that the judge cannot do its job.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>

namespace judge {

// Its text says what happened, where, and what to do. It ends the command with exit code 2.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

// "<subject>: cannot <action>: <what errno means>"
[[noreturn]] inline void fail_system(std::string_view subject, std::string_view action, int code = errno) {
    fail("{}: cannot {}: {}", subject, action, std::generic_category().message(code));
}

}  // namespace judge
