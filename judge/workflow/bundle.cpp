#include "workflow/bundle.hpp"

#include "compile/dependencies.hpp"
#include "compile/inline.hpp"
#include "compile/python.hpp"

namespace judge {
namespace {

constexpr Bytes COMMON_SIZE_LIMIT = 64 * KB;

// The online judge will not define the macros that the user does by habit, such as LOCAL.
Toolchain online_toolchain(const Target& target) {
    Assignments personal = target.assignments;
    std::erase_if(personal, [](const Assignment& given) { return !given.is_personal; });
    Toolchain toolchain = target.settings.toolchain;
    Words& flags = toolchain.flags;  // The personal ones come first.
    const auto end = flags.begin() + std::ssize(settings_from(personal).toolchain.flags);
    flags.erase(std::remove_if(flags.begin(), end, [](auto& flag) { return flag.starts_with("-D"); }), end);
    return toolchain;
}

void require_no_local_imports(const Path& script, const Context& context) {
    for (const Import& import : local_imports(script)) {
        const std::string fault = fmt::format("{}:{}: it imports {}, which the online judge will not have",
                                              shown(script), import.line, shown(import.file));
        if (!import.is_guarded) throw CompileError(fault + "; paste its code in");
        context.warning(fault);
    }
}

}  // namespace

std::string bundle(const Target& target, const Path& output, bool minify, const Context& context) {
    const Toolchain toolchain = online_toolchain(target);
    const Language* language = language_of(target.source);
    if (language == nullptr) fail("{} is not a source file", shown(target.source));
    for (const Path& file : files_behind(target.source, toolchain)) {
        if (is_file(output) && is_file(file) && fs::equivalent(file, output))
            fail("{} is part of the solution; write the bundle elsewhere", shown(output));
    }
    if (language->is_python()) require_no_local_imports(target.source, context);
    std::string text = language->takes_gcc_options()
                           ? with_headers_inlined(target.source, search_path(with_kit_headers(toolchain.flags)),
                                                  headers_read_by(target.source, toolchain, context))
                           : read_file(target.source);
    if (minify && language->takes_gcc_options()) text = minified(text);
    if (minify && !language->takes_gcc_options()) context.warning("--minify works on C and C++ only");
    context.progress("compiling the bundle alone");
    compile_alone(text, target.source, toolchain, context);
    if (const Bytes size{std::ssize(text)}; size > COMMON_SIZE_LIMIT) {
        context.warning(fmt::format("the bundle is {}, and many judges refuse more than {}{}", size_text(size),
                                    size_text(COMMON_SIZE_LIMIT), minify ? "" : "; try --minify"));
    }
    if (!output.empty()) replace_file(output, text);
    return text;
}

}  // namespace judge
