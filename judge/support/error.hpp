// The two ways in which work ends early: the judge cannot do its job, or is told to stop.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <stop_token>
#include <system_error>

#include <fmt/format.h>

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

// Thrown by whatever was at work when its token stopped.
struct Cancelled {};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace judge
