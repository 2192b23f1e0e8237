#include "support/embedded.hpp"

#include <map>
#include <mutex>

#include "support/environment.hpp"

namespace judge {
namespace {

Path unpack_into(const Path& home, std::string_view name) {
    static std::map<Path, std::string> sound;  // The stamps of those that have been compared.
    for (const EmbeddedFile& file : embedded_files()) {
        const Path path = home / file.name;
        if (!matches(name, file.name) || sound[path] == stamp_of(path)) continue;
        if (!is_file(path) || !is_readable(path) || read_file(path) != file.content) replace_file(path, file.content);
        if (file.name.starts_with("bin/") && !os::can_run(path)) {
            fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                            fs::perm_options::add);
            if (!os::can_run(path)) fail("{}: no program may be run from there", path.string());
        }
        sound[path] = stamp_of(path);
    }
    return home / name;
}

}  // namespace

std::string_view embedded(std::string_view name) {
    const auto found = std::ranges::find(embedded_files(), name, &EmbeddedFile::name);
    return found != embedded_files().end() ? found->content : "";
}

Path unpacked(std::string_view name) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    try {
        return unpack_into(cache_folder() / fmt::format("judge-{}", embedded_version()), name);
    } catch (const std::runtime_error&) {  // A ready executable can be judged with no cache at all.
        static const TempFolder instead;
        return unpack_into(instead.path(), name);
    }
}

}  // namespace judge
