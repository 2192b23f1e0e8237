#include "problem/language.hpp"

#include <algorithm>

namespace judge {
namespace {

const std::vector<Language>& languages() {
    static const std::vector<Language> table = {
        {.extensions = {".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"},
         .tool_variable = "CXX",
         .tool = "g++",
         .standard = "gnu++20",
         .build = {"{tool}", "{source}", "-o", "{program}", "{flags}"},
         .run = {"{program}"}},
        {.extensions = {".c"},
         .tool_variable = "CC",
         .tool = "gcc",
         .standard = "gnu17",
         .build = {"{tool}", "{source}", "-o", "{program}", "{flags}", "-lm"},
         .run = {"{program}"}},
        {.extensions = {".py"},
         .tool_variable = "PYTHON",
         .tool = "python3",
         .standard = "",
         .build = {"{tool}", "-c",
                   "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
                   "{source}"},
         .run = {"{tool}", "-B", "{source}"},
         .reveal = {"-c",
                    "import os, sys; flags = getattr(sys, 'orig_argv', [])[1:-2]; "
                    "words = [sys.executable, *flags, '', *map('='.join, os.environ.items()), '']; "
                    "sys.stdout.buffer.write(os.fsencode('\\0'.join(words)))"}},
    };
    return table;
}

}  // namespace

const Language* language_of(const fs::path& source) {
    for (const Language& language : languages()) {
        if (std::ranges::count(language.extensions, source.extension().string()) > 0) return &language;
    }
    return nullptr;
}

std::optional<fs::path> find_source(const fs::path& folder, const std::string& stem) {
    for (const Language& language : languages()) {
        for (const std::string& extension : language.extensions) {
            if (fs::path path = folder / (stem + extension); is_file(path)) return path;
        }
    }
    return std::nullopt;
}

}  // namespace judge
