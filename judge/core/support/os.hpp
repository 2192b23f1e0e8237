// All that the judge asks of the operating system, apart from running programs. A call that fails returns -1, false or
// nothing, and sets errno.
#pragma once

#include "core/support/path.hpp"

namespace judge::os {

// The differences between systems that are plain values.
struct Platform {
    char list_separator = ':';        // In $PATH and its like.
    std::string_view program_suffix;  // ".exe"
    std::string_view end_of_input = "Ctrl-D";
    std::string_view python = "python3";  // Python's names, in the order to try.
    std::string_view locale = "C.UTF-8";
    std::string_view home_variable = "HOME";
    std::string_view stack_flag;  // With {} for the size, where the linker decides a program's stack.
    Bytes largest_linked_stack;
    bool linker_lists_its_inputs = false;
    bool libraries_come_from_path = false;  // A program finds its compiler's runtime through $PATH.
    bool programs_print_crlf = false;
    bool has_pause_command = false;
    bool programs_take_utf8 = true;
    bool reusing_a_port_is_safe = true;  // Else it lets two listeners share the port.
};

const Platform& platform();

// ---- Files ----

enum class Open { to_read, to_write, new_and_private, to_lock };  // A folder can be opened to lock it.

struct Status {
    bool is_regular, is_deleted;
    int64_t size;
    uint64_t identity;
    std::chrono::nanoseconds modified, changed;  // Since 1970. The second cannot be set back.
};

int open(const Path& path, Open purpose);
int duplicate(int fd);  // Only on Windows.
void close(int fd);
std::optional<Status> status_of(int fd);
std::optional<Status> status_of(const Path& path);
std::optional<Path> resolved(const Path& path);  // MinGW's fs::canonical follows no link.
int64_t read_at(int fd, int64_t offset, std::span<char> buffer);
int64_t append(int fd, std::string_view bytes);
void seek(int fd, int64_t offset);
void touch(int fd);
bool is_out_of_space(int error_code);

// Each of these is false only if it is refused, and not where the file system lacks the means.
bool reserve(int fd, Bytes size);
bool try_lock(int fd, bool exclusive);

// A later judge removes what a killed one left. The lock speaks for a judge that it cannot see, as in a container.
int mark_in_use(const Path& path);
bool is_abandoned(const Path& path, int maker_id);

// A file in memory, and a path at which other programs can open a file that has no name. Only Linux has them.
int open_in_memory();
std::string path_of_unnamed(int fd);

bool rename(const Path& from, const Path& to, bool may_replace);
bool make_private_folder(const Path& path);
bool can_read(const Path& path);
bool can_run(const Path& path);  // False for a folder.

// ---- The judge's own process ----

std::string to_utf8(std::wstring_view wide);  // Only on Windows.
Words arguments(int count, char** words);
std::string variable(const std::string& name);
Words variables();  // All of them, as NAME=value.
int process_id();
Path own_program();

// Where the user's programs keep such things. Empty if there is no such place.
Path cache_home();
Path config_home();
Path temp_home();

bool is_terminal(int fd);
std::pair<size_t, size_t> terminal_size(int fd);  // Columns and rows. Each is 0 if it is not known.

// A reader that has gone is no failure.
bool print(int fd, std::string_view text);

}  // namespace judge::os
