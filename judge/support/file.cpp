#include "support/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/environment.hpp"
#include "support/error.hpp"

namespace judge {
namespace {

constexpr Bytes LARGEST_IN_MEMORY = 4 * MB;

fs::path temp_pattern() { return absolute_path(environment_variable("TMPDIR", "/tmp")) / "judge-XXXXXX"; }

bool is_empty_folder(const fs::path& path) {
    DIR* folder = opendir(path.c_str());
    if (folder == nullptr) return false;
    int entries = 0;
    while (entries <= 2 && readdir(folder) != nullptr) ++entries;
    closedir(folder);
    return entries == 2;
}

void remove_tree(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(fs::symlink_status(path, ignored))) {
        fs::permissions(path, fs::perms::owner_all, ignored);  // A program may have locked its own folders.
        for (const auto& entry : fs::directory_iterator(path, ignored)) remove_tree(entry.path());
    }
    fs::remove(path, ignored);
}

// Writes `bytes` beside `path`, then lets `publish` give them their name. It returns 0, or -1 and sets errno.
template <class Publish>
bool write_through_draft(const fs::path& path, std::string_view bytes, Publish publish) {
    const fs::path folder = absolute_path(path).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) fail_system(shown(folder), "make the folder", error.value());
    const fs::path draft = folder / fmt::format(".judge-draft-{}", gettid());
    int code = 0;
    try {
        File::create(draft).write(bytes);
        if (publish(draft.c_str()) != 0) code = errno;
    } catch (const Error& failure) {
        unlink(draft.c_str());
        fail("{}{}", shown(path), failure.what() + shown(draft).size());
    }
    unlink(draft.c_str());
    if (code != 0 && code != EEXIST) fail_system(shown(path), "write", code);
    return code == 0;
}

}  // namespace

void Descriptor::close() {
    if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

File::File(int fd, fs::path name) : descriptor_(fd), name_(std::move(name)) {}

File File::open(const fs::path& path) {
    File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), path);
    struct stat status {};
    if (file.fd() < 0 || fstat(file.fd(), &status) != 0) {
        const int code = errno;
        fail_system(shown(path), "read", code);
    }
    if (!S_ISREG(status.st_mode)) fail("{}: not a regular file", shown(path));
    return file;
}

File File::create(const fs::path& path) {
    const int fd = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (const int code = errno; fd < 0) fail_system(shown(path), "write", code);
    return {fd, path};
}

File File::scratch(Bytes expected) {
    if (expected <= LARGEST_IN_MEMORY) {
        const int fd = memfd_create("judge", MFD_CLOEXEC);
        if (fd < 0) fail_system("memory", "hold another file");
        return {fd, {}};
    }
    std::string name = temp_pattern();
    File file(mkostemp(name.data(), O_CLOEXEC), {});
    if (file.fd() < 0) fail_system(name, "write");
    unlink(name.c_str());
    if (fallocate(file.fd(), FALLOC_FL_KEEP_SIZE, 0, expected.count) != 0 && (errno == ENOSPC || errno == EDQUOT)) {
        fail("{}: the disk is full; free some space or set TMPDIR", temp_pattern().parent_path().string());
    }
    return file;
}

File File::holding(std::string_view text) {
    File file = scratch();
    file.write(text);
    return file;
}

int File::rewound() const {
    lseek(fd(), 0, SEEK_SET);
    return fd();
}

std::string File::path() const {
    return name_.empty() ? fmt::format("/proc/{}/fd/{}", getpid(), fd()) : absolute_path(name_).string();
}

int64_t File::end() const {
    struct stat status {};
    return fstat(fd(), &status) == 0 ? status.st_size : 0;
}

std::string_view File::read(int64_t offset, std::span<char> buffer) const {
    size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count = pread(fd(), &buffer[filled], buffer.size() - filled, offset);
        if (count == 0) break;
        if (const int code = errno; count < 0) fail_system(shown(path()), "read", code);
        filled += count;
        offset += count;
    }
    return {buffer.data(), filled};
}

std::string File::text(int64_t offset, int64_t most_bytes) const {
    std::string bytes(std::clamp<int64_t>(end() - offset, 0, most_bytes), '\0');
    bytes.resize(read(offset, bytes).size());
    return bytes;
}

void File::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(fd(), bytes.data(), bytes.size());
        if (const int code = errno; count < 0)
            fail_system(name_.empty() ? "a scratch file" : shown(name_), "write", code);
        bytes.remove_prefix(count);
    }
}

void File::write(const File& source) {
    Chunk buffer;
    for (int64_t at = 0; at < source.end(); at += buffer.size()) write(source.read(at, buffer));
}

void File::clear() {
    if (ftruncate(rewound(), 0) != 0) fail_system("a scratch file", "empty");
}

TempFolder::TempFolder() {
    std::string name = temp_pattern();
    if (mkdtemp(name.data()) == nullptr) fail_system(name, "make a temporary folder");
    path_ = name;
}

TempFolder::~TempFolder() { remove_tree(path_); }

const fs::path& TempFolder::emptied() {
    if (!is_empty_folder(path_)) TempFolder().path_.swap(path_);
    return path_;
}

void replace_file(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && !is_file(path)) return File::create(path).write(bytes);  // Such as /dev/stdout.
    const fs::path target = is_file(path) ? fs::canonical(path) : path;
    write_through_draft(target, bytes, [&](const char* draft) { return rename(draft, target.c_str()); });
}

bool create_file(const fs::path& path, std::string_view bytes) {
    return write_through_draft(path, bytes, [&](const char* draft) {
        const int result = renameat2(AT_FDCWD, draft, AT_FDCWD, path.c_str(), RENAME_NOREPLACE);
        return result != 0 && errno == EINVAL ? link(draft, path.c_str()) : result;  // NFS has no such rename.
    });
}

void require_disk_space(const fs::path& folder) {
    std::error_code error;
    if (fs::space(folder, error).available < sizeof(Chunk) && !error) {
        fail("{}: the disk is full; free some space, or move TMPDIR and JUDGE_CACHE_DIR", folder.string());
    }
}

std::string stamp_of(const fs::path& path) {
    struct stat s {};
    if (stat(path.c_str(), &s) != 0) return "missing";
    return fmt::format("{}:{}:{}.{}:{}.{}", s.st_ino, s.st_size, s.st_mtim.tv_sec, s.st_mtim.tv_nsec, s.st_ctim.tv_sec,
                       s.st_ctim.tv_nsec);
}

bool any_changed_since(const Paths& files, std::chrono::system_clock::time_point time) {
    return std::ranges::any_of(files, [&](const fs::path& file) {
        struct stat status {};
        if (stat(file.c_str(), &status) != 0) return true;
        const auto [seconds, nanoseconds] = status.st_ctim;
        return std::chrono::seconds(seconds) + std::chrono::nanoseconds(nanoseconds) >= time.time_since_epoch();
    });
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool is_readable(const fs::path& path) { return access(path.c_str(), R_OK) == 0; }

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

fs::path absolute_path(const fs::path& path) {
    fs::path whole;
    for (const fs::path& part : path.is_absolute() ? path : fs::current_path() / path) {
        std::error_code ignored;
        if (part != "..") {
            if (part != "." && !part.empty()) whole /= part;
        } else {  // Above a symbolic link is the parent of its target.
            whole = (fs::is_symlink(whole, ignored) ? fs::weakly_canonical(whole, ignored) : whole).parent_path();
        }
    }
    return whole;
}

std::string shown(const fs::path& path) {
    const fs::path whole = absolute_path(path), relative = whole.lexically_relative(fs::current_path());
    return relative.empty() || *relative.begin() == ".." ? whole : relative;
}

}  // namespace judge
