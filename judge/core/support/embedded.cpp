
#include "core/support/support.hpp"

namespace judge {
namespace {

Use use_of(const EmbeddedFile& file) { return file.name.starts_with("bin/") ? Use::program : Use::data; }

bool is_sound_copy(const Path& path, const EmbeddedFile& file) {
    return is_file(path) && is_readable(path) && read_file(path) == file.content &&
           (use_of(file) == Use::data || os::can_run(path));
}

// One judge writes, and the others wait. A second copy would outdate all that is being compiled with the first.
void restore(const Path& home, const EmbeddedFile& file) {
    const Descriptor turn = lock_folder(home, Lock::exclusive, {});
    const Path path = home / file.name;
    if (!is_sound_copy(path, file)) replace_file(path, file.content, use_of(file));
    if (!is_sound_copy(path, file)) fail("{}: no program may be run from there", path.string());
}

Path unpack_into(const Path& home, std::string_view name) {
    static std::map<Path, std::string> sound;  // The stamps of those that have been compared.
    for (const EmbeddedFile& file : embedded_files()) {
        const Path path = home / file.name;
        if (!matches(name, file.name) || sound[path] == stamp_of(path)) continue;
        if (!is_sound_copy(path, file)) restore(home, file);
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
        return unpack_into(instead.path() / "own", name);
    }
}

}  // namespace judge
