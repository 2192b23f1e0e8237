#include "workflow/store.hpp"

namespace judge {

fs::path store_test(const fs::path& stem, const std::string& input, const std::optional<std::string>& answer) {
    const auto holds = [](const fs::path& path, const std::string& text) {
        return is_file(path) && read_file(path) == text;
    };
    for (int copy = 1;; ++copy) {
        const std::string name = stem.string() + (copy > 1 ? "_" + std::to_string(copy) : "");
        fs::path in = name + ".in";
        const fs::path out = name + ".out";
        if (is_taken(name + ".ans")) continue;  // It would outrank ours.
        if (holds(in, input) && (answer ? holds(out, *answer) : !is_taken(out))) return in;
        // The answer goes first: without its input it is not yet a test.
        if (!is_taken(in) && !is_taken(out) && (!answer || create_file(out, *answer)) && create_file(in, input))
            return in;
    }
}

}  // namespace judge
