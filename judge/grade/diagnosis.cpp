#include "grade/diagnosis.hpp"

#include <cstdlib>

#include "support/text.hpp"

namespace judge {
namespace {

using Lines = std::vector<std::string_view>;

// An abort is only the symptom of the message before it, so those are looked for first.
std::optional<std::string> cause_in(const Lines& lines) {
    for (const std::string_view marker : {"runtime error: ", "Assertion ", "terminate called "}) {
        for (const std::string_view line : lines) {
            const size_t at = line.find(marker);
            if (at != std::string_view::npos)
                return std::string(line.substr(marker.ends_with(": ") ? at + marker.size() : at));
        }
    }
    for (const std::string_view line : lines) {
        constexpr std::string_view SUMMARY = "SUMMARY: AddressSanitizer: ";
        if (line.starts_with(SUMMARY)) return std::string(split(line.substr(SUMMARY.size()), ' ').at(0));
    }
    return std::nullopt;
}

}  // namespace

std::optional<Diagnosis> diagnose(std::string_view report, const std::vector<fs::path>& own_files) {
    const Lines lines = split(report, '\n');
    const std::optional<std::string> cause = cause_in(lines);
    if (!cause) return std::nullopt;
    for (const std::string_view line : lines) {
        if (!trimmed(line).starts_with('#') && !contains(line, "runtime error: ")) continue;  // Frames run outward.
        for (const fs::path& file : own_files) {
            const std::string name = file.filename().string() + ':';
            size_t at = line.find('/' + name);
            if (at == std::string_view::npos) at = line.find(' ' + name);
            if (at == std::string_view::npos || (contains(line, "/include/c++/") && !contains(line, file.native())))
                continue;
            const int number = std::atoi(std::string(line.substr(at + 1 + name.size())).c_str());
            const std::string source = read_file(file);
            const Lines code = split(source, '\n');
            if (number < 1 || number > std::ssize(code)) continue;
            return Diagnosis{*cause, file, number, std::string(trimmed(code[number - 1]))};
        }
    }
    return Diagnosis{*cause, {}, 0, ""};
}

}  // namespace judge
