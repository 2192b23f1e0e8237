#include "support/claim.hpp"

#include "support/context.hpp"
#include "support/environment.hpp"

namespace judge {

Descriptor claim(const Path& folder, Claim kind, const std::stop_token& stop) {
    while (true) {
        std::error_code error;
        if (is_file(folder)) fs::remove(folder, error);
        fs::create_directories(folder, error);
        Descriptor held(os::open(folder, os::Open::to_lock));
        if (!error && !held.is_open() && errno != ENOENT) error.assign(errno, std::generic_category());
        if (error) {
            fail("{}: cannot use the cache: {}; set JUDGE_CACHE_DIR to another folder", cache_folder().string(),
                 error.message());
        }
        if (!held.is_open()) continue;
        while (!os::try_lock(held.get(), kind == Claim::alone)) {
            if (!sleep_for(std::chrono::milliseconds(5), stop)) throw Cancelled();
        }
        if (const auto status = os::status_of(held.get()); status && !status->is_deleted)
            return held;  // Else it was just evicted.
    }
}

}  // namespace judge
