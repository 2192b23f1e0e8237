#include "core/support/error.hpp"

namespace judge {

void throw_error(fmt::string_view format, fmt::format_args arguments) { throw Error(fmt::vformat(format, arguments)); }

void fail_system(std::string_view subject, std::string_view action, int code) {
    fail("{}: cannot {}: {}", subject, action, std::generic_category().message(code));
}

std::string failure_of(const std::function<void()>& work) try {
    work();
    return "";
} catch (const std::runtime_error& error) {
    return error.what();
}

void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace judge
