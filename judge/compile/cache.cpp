#include "compile/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support/context.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

constexpr int64_t DEFAULT_BOUND_MB = 1024;
constexpr Bytes LARGEST_HASHED = 16 * MB;
constexpr size_t KEY_LENGTH = 32;

std::string hex(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

Descriptor open_folder(const fs::path& folder) {
    return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

void lock(const Descriptor& file, int mode, const std::stop_token& stop) {
    while (flock(file.get(), mode | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (!sleep_for(std::chrono::milliseconds(5), stop)) throw Cancelled();
    }
}

Descriptor claim(const fs::path& folder, const std::stop_token& stop) {
    while (true) {
        std::error_code error;
        if (is_file(folder)) fs::remove(folder, error);
        fs::create_directories(folder, error);
        Descriptor held = open_folder(folder);
        if (!error && !held.is_open() && errno != ENOENT) error.assign(errno, std::generic_category());
        if (error) {
            fail("{}: cannot use the cache: {}; set JUDGE_CACHE_DIR to another folder", folder.parent_path().string(),
                 error.message());
        }
        lock(held, LOCK_SH, stop);
        struct stat status {};
        if (fstat(held.get(), &status) == 0 && status.st_nlink > 0) return held;  // Else it was just evicted.
    }
}

// Products have relative names, and inputs absolute ones.
std::string manifest_for(const fs::path& folder, const Words& names) {
    Words states;
    for (const std::string& name : names) {
        states.push_back(name.starts_with('/') ? stamp_of(name) : fingerprint(folder / name));
    }
    append(states, names);
    return key_of(states) + joined(names, {"\0", 1});
}

// Takes in the manifest, if it is still true.
bool load(CacheEntry& entry) try {
    const std::string manifest = read_file(entry.folder / "manifest");
    const auto names = split(std::string_view(manifest).substr(std::min(KEY_LENGTH, manifest.size())), '\0');
    if (manifest != manifest_for(entry.folder, {names.begin(), names.end()})) return false;
    entry.state = manifest.substr(0, KEY_LENGTH);
    for (const std::string_view name : names) {
        if (name.starts_with('/')) entry.inputs.emplace_back(name);
    }
    return true;
} catch (const Error&) {
    return false;
}

// Products move in by rename, so that another judge which is running an older one is not disturbed.
void rebuild(CacheEntry& entry, const Maker& make) {
    const fs::path &folder = entry.folder, draft = folder / "draft";
    fs::remove_all(folder / "manifest");
    fs::remove_all(draft);
    fs::create_directory(draft);
    const Provenance provenance = make(draft);
    Words names;
    for (const fs::path& file : fs::recursive_directory_iterator(draft)) {
        if (is_file(file)) names.push_back(file.lexically_relative(draft));
    }
    for (const std::string& name : names) {
        fs::create_directories((folder / name).parent_path());
        if (is_folder(folder / name)) fs::remove_all(folder / name);
        fs::rename(draft / name, folder / name);
    }
    fs::remove_all(draft);
    for (const fs::path& input : provenance.inputs) names.push_back(absolute_path(input));
    const std::string manifest = manifest_for(folder, names);
    if (provenance.reusable) replace_file(folder / "manifest", manifest);
    entry.inputs = provenance.inputs;
    entry.state = manifest.substr(0, KEY_LENGTH) + (provenance.reusable ? "" : " outdated");
}

Bytes size_of(const fs::path& folder) {
    Bytes bytes = 4 * KB;
    std::error_code error, ignored;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (const auto size = entry->file_size(ignored); !ignored) bytes.count += static_cast<int64_t>(size);
    }
    return bytes;
}

// Evicts the entries used longest ago. It touches nothing that is in use, or is not named like an entry.
void trim(const fs::path& cache) {
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(cache, ignored)) {
        const std::string name = entry.path().filename();
        if (name.size() == KEY_LENGTH && name.find_first_not_of("0123456789abcdef") == std::string::npos) {
            entries.emplace_back(entry.last_write_time(ignored), entry.path());
        }
    }
    std::ranges::sort(entries, std::greater());
    Bytes room = parse_number<int32_t>(environment_variable("JUDGE_CACHE_MB")).value_or(DEFAULT_BOUND_MB) * MB;
    for (const auto& [used, folder] : entries) {
        room = room - size_of(folder);
        if (room.count >= 0) continue;
        const Descriptor held = open_folder(folder);
        if (flock(held.get(), LOCK_EX | LOCK_NB) == 0) fs::remove_all(folder, ignored);
    }
}

}  // namespace

std::string key_of(const Words& parts) {
    std::string bytes;
    for (const std::string& part : parts) bytes += std::to_string(part.size()) + ':' + part;
    return hex(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string fingerprint(const fs::path& path) {
    const File file = File::open(path);
    if (file.size() > LARGEST_HASHED) return stamp_of(path);
    XXH128_hash_t hash{static_cast<uint64_t>(fs::status(path).permissions()), 0};
    Chunk buffer;
    for (int64_t at = 0; at < file.end(); at += buffer.size()) {
        const std::string_view bytes = file.read(at, buffer);
        hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), hash.low64);
    }
    return hex(hash);
}

fs::path cache_folder() {
    if (const std::string own = environment_variable("JUDGE_CACHE_DIR"); !own.empty()) return absolute_path(own);
    if (const fs::path shared = environment_variable("XDG_CACHE_HOME"); shared.is_absolute()) return shared / "judge";
    if (const fs::path home = environment_variable("HOME"); home.is_absolute()) return home / ".cache/judge";
    fail("there is no folder for the cache; set HOME or JUDGE_CACHE_DIR");
}

std::shared_ptr<const CacheEntry> cached(const std::string& key, const std::stop_token& stop, const Maker& make) {
    const fs::path folder = cache_folder() / key;
    const auto entry = std::make_shared<CacheEntry>(CacheEntry{.folder = folder, .lock = claim(folder, stop)});
    futimens(entry->lock.get(), nullptr);
    if (load(*entry)) return entry;
    const Descriptor making(open((folder / "making").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!making.is_open()) fail_system(folder.native(), "write to the cache");
    lock(making, LOCK_EX, stop);
    if (load(*entry)) return entry;  // Another judge has made it meanwhile.
    rebuild(*entry, make);
    trim(folder.parent_path());
    return entry;
}

}  // namespace judge
