#include "grade/diagnosis.hpp"

#include "compile/dependencies.hpp"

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

// The innermost frame in one of `own_files`. Frames run outward.
std::optional<Diagnosis> read_report(std::string_view report, const Paths& own_files) {
    const Lines lines = split(report, '\n');
    const std::optional<std::string> cause = cause_in(lines);
    if (!cause) return std::nullopt;
    for (const std::string_view line : lines) {
        if (!trimmed(line).starts_with('#') && !contains(line, "runtime error: ")) continue;
        const std::string frame = replaced(std::string(line), "/./", "/");
        for (const fs::path& file : own_files) {
            const size_t at = frame.find(file.string() + ':');
            if (at == std::string::npos) continue;
            const int number = std::atoi(frame.c_str() + at + file.native().size() + 1);
            const std::string source = read_file(file);
            const Lines code = split(source, '\n');
            if (number < 1 || number > std::ssize(code)) continue;
            return Diagnosis{
                .cause = *cause, .file = file, .line = number, .code = std::string(trimmed(code[number - 1]))};
        }
    }
    return Diagnosis{.cause = *cause};
}

}  // namespace

void diagnose(Result& crash, const Program& solution, Toolchain toolchain,
              const std::function<Result(const Program&)>& rerun, const Context& context) try {
    const Language* language = language_of(solution.source);
    if (language == nullptr || !language->takes_gcc_options() || crash.verdict != Verdict::RE) return;
    if (!solution.sanitized && !crash.crashed) return;
    std::string report = crash.evidence.errors;
    if (!solution.sanitized) {
        context.step("running the crash again under sanitizers");
        toolchain.debug = true;
        report = rerun(compile(solution.source, toolchain, context)).evidence.errors;
    }
    // A header in any other folder is a library's.
    Paths own_files = files_behind(solution.source, toolchain);
    std::erase_if(own_files, [&](const fs::path& file) { return file.parent_path() != solution.source.parent_path(); });
    crash.evidence.diagnosis = read_report(report, own_files);
} catch (const Error& error) {  // The verdict stands without it.
    context.warning(fmt::format("the run under sanitizers failed: {}", error.what()));
}

}  // namespace judge
