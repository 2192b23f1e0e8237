// What the judge finds around it: variables, a place for its cache, and its own files there.
#pragma once

#include "core/support/file.hpp"

namespace judge {

// `fallback` if the variable is unset or empty.
std::string environment_variable(const std::string& name, const std::string& fallback = "");

// Of a variable such as $PATH. An empty entry, which would mean the current folder, is ignored.
Paths folders_in_variable(const std::string& name, const std::string& fallback = "");
std::string as_variable(const std::string& name, const Paths& folders);

// With a leading ~ as a shell reads it.
Path expanded_home(const std::string& path);

Path cache_folder();

enum class Lock { shared, exclusive };

// Makes a folder of the cache, and waits for a lock on it, which lasts as long as the descriptor.
[[nodiscard]] Descriptor lock_folder(const Path& folder, Lock kind, const std::stop_token& stop);

// The files that are built into the judge: its launcher, the kit's headers, the templates and the table of languages.

struct EmbeddedFile {
    std::string_view name;  // Such as "templates/gen.cpp".
    std::string_view content;
};

// The build writes these two. The second changes with any of the files.
std::span<const EmbeddedFile> embedded_files();
std::string_view embedded_version();

// Empty if there is no such file.
std::string_view embedded(std::string_view name);

// Where that file or folder is on disk, for other programs to read or run. It is put into the cache first, unless a
// sound copy is there.
Path unpacked(std::string_view name);

}  // namespace judge
