// Learns from a compiler's errors what it does not support.
#include "core/compile/tool.hpp"

namespace judge {
namespace {

Path unsupported_file(const Command& tool) {
    Words identity = tool.arguments;
    identity.push_back(stamp_of(tool.arguments[0]));
    return cache_folder() / "lacks" / key_of(identity);
}

// Newest first. Compilers take a draft's name before they take the standard's.
Words standards_from(const Build& build) {
    Words all = build.language.is_cxx() ? Words{"gnu++23", "gnu++2b", "gnu++20", "gnu++2a", "gnu++17",
                                                "gnu++14", "gnu++11", "gnu++0x", "gnu++98"}
                                        : Words{"gnu17", "gnu11", "gnu99"};
    all.erase(all.begin(), std::ranges::find(all, build.default_standard));
    return all.empty() ? Words{build.default_standard} : all;
}

std::string unsupported_in(const Build& build, std::string_view line) {
    // MinGW 8.1 cannot compile its own <filesystem>, which bits/stdc++.h includes from C++17 on.
    if (contains(line, "/8.1.0/include/c++/bits/fs_path.h:") && contains(line, "error: no match for 'operator!='"))
        return std::string(FILESYSTEM);
    const bool is_refusal = contains_any(line, {"nrecognized", "invalid value", "nsupported", "not supported",
                                                "cannot find", "not found", "No such file"});
    if (!is_refusal || line.starts_with(' ')) return "";  // An indented line is the user's code.
    if (contains_any(line, {": bits/stdc++.h: ", "'bits/stdc++.h'"})) return std::string(BITS_HEADER);
    const auto is_number = [](std::string_view part) { return parse_number<int>(part).has_value(); };
    if (std::ranges::any_of(split(line, ':'), is_number)) return "";  // The error is about a line of a source.
    if (build.is_sanitized &&
        contains_any(line, {"sanitize", "-lasan", "-lubsan", "libasan", "libubsan", "libclang_rt."}))
        return std::string(SANITIZERS);
    if (contains(line, FILLS)) return std::string(FILLS);
    const std::string standard = newest_standard(build);
    return contains(line, "-std=" + standard) ? standard : "";
}

}  // namespace

Words unsupported_by(const Command& tool) {
    if (tool.arguments.empty()) return {};
    const Path file = unsupported_file(tool);
    const bool is_fresh = is_file(file) && any_changed_since({file}, std::chrono::system_clock::now() - 24h);
    return is_fresh ? split_words(read_file(file)) : Words{};
}

std::string newest_standard(const Build& build) {
    const Words standards = standards_from(build);
    return *std::find_if(standards.begin(), standards.end() - 1,
                         [&](auto& name) { return !contains(build.unsupported, name); });
}

bool learn_unsupported(const Build& build, std::string_view errors) {
    if (!build.language.takes_gcc_options() || build.tool.arguments.empty()) return false;
    for (const std::string_view line : split(errors, '\n')) {
        const std::string feature = unsupported_in(build, line);
        if (feature.empty() || contains(build.unsupported, feature)) continue;
        const Descriptor turn =
            lock_folder(unsupported_file(build.tool).parent_path(), Lock::exclusive, build.context.stop);
        Words known = unsupported_by(build.tool);
        if (!contains(known, feature)) known.push_back(feature);
        replace_file(unsupported_file(build.tool), joined(known, "\n"));
        return contains(unsupported_by(build.tool), feature);  // A cache whose clock is far off remembers nothing.
    }
    return false;
}

}  // namespace judge
