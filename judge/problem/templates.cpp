#include "problem/templates.hpp"

#include <algorithm>

#include "support/installation.hpp"

namespace judge {
namespace {

std::vector<fs::path> template_folders(const fs::path& kit) {
    return {kit / "templates", installed("share/judge/templates")};
}

}  // namespace

std::vector<fs::path> templates_of(const fs::path& kit) {
    std::vector<fs::path> files;
    for (const fs::path& folder : template_folders(kit)) {
        if (!is_folder(folder)) continue;
        const std::vector<fs::path> overriding = files;
        for (const fs::path& file : fs::directory_iterator(folder)) {
            if (is_file(file) && std::ranges::count(overriding, file.stem(), &fs::path::stem) == 0)
                files.push_back(file);
        }
    }
    std::ranges::sort(files, {}, &fs::path::filename);
    return files;
}

bool is_untouched(const fs::path& kit, const fs::path& file) {
    return std::ranges::any_of(template_folders(kit), [&](const fs::path& folder) {
        const fs::path original = folder / file.filename();
        return is_file(original) && read_file(original) == read_file(file);
    });
}

}  // namespace judge
