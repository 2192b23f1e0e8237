// The two ways in which work ends early: the judge cannot do its job, or is told to stop.
#pragma once

#include "core/support/base.hpp"

namespace judge {

// The text says what happened, where, and what to do. An Error ends the command with exit code 2.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// One whose text starts with the line of a settings file, so that no caller adds another.
struct LocatedError : Error {
    using Error::Error;
};

[[noreturn]] void throw_error(fmt::string_view format, fmt::format_args arguments);

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw_error(format, fmt::make_format_args(args...));
}

// "<subject>: cannot <action>: <what errno means>"
[[noreturn]] void fail_system(std::string_view subject, std::string_view action, int code = errno);

// Does the work, and returns the text of the error that ended it, if one did.
std::string failure_of(const std::function<void()>& work);

// Thrown by whatever was at work when its token stopped.
struct Cancelled {};

void throw_if_stopped(const std::stop_token& stop);

}  // namespace judge
