// A path that reads the same on every system: as text, it is UTF-8 with forward slashes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

namespace fs = std::filesystem;

namespace os {
fs::path::string_type to_native(std::string_view text);
std::string from_native(const fs::path::string_type& path);
}  // namespace os

class Path : public fs::path {
public:
    Path() = default;
    Path(fs::path other) : fs::path(std::move(other)) {}
    Path(const fs::directory_entry& entry) : fs::path(entry.path()) {}
    Path(std::string_view text) : fs::path(os::to_native(text)) {}
    Path(const std::string& text) : Path(std::string_view(text)) {}
    Path(const char* text) : Path(std::string_view(text)) {}

    std::string string() const { return os::from_native(native()); }
    operator std::string() const { return string(); }

    Path filename() const { return fs::path::filename(); }
    Path stem() const { return fs::path::stem(); }
    Path extension() const { return fs::path::extension(); }
    Path parent_path() const { return fs::path::parent_path(); }
    Path lexically_relative(const Path& base) const { return fs::path::lexically_relative(base); }
    Path with_extension(const char* extension) const { return fs::path(*this).replace_extension(extension); }

    template <class Part>
    Path operator/(const Part& part) const {
        Path longer = *this;
        longer /= Path(part);
        return longer;
    }

    // By its text alone. A folder lies in itself.
    bool lies_in(const Path& folder) const { return (*this / "").string().starts_with((folder / "").string()); }
};

using Paths = std::vector<Path>;

inline Path current_folder() { return fs::current_path(); }

}  // namespace judge
