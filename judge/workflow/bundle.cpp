#include "workflow/bundle.hpp"

#include "compile/dependencies.hpp"
#include "compile/inline.hpp"
#include "compile/python.hpp"

namespace judge {
namespace {

constexpr Bytes COMMON_SIZE_LIMIT = 64 * KB;

void require_no_local_imports(const fs::path& script, const Context& context) {
    for (const Import& import : local_imports(script)) {
        const std::string fault = fmt::format("{}:{}: it imports {}, which the online judge will not have",
                                              shown(script), import.line, shown(import.file));
        if (!import.is_guarded) throw CompileError(fault + "; paste its code in");
        context.warning(fault);
    }
}

}  // namespace

std::string bundle(const Target& target, const fs::path& output, const Context& context) {
    const Toolchain& toolchain = target.settings.toolchain;
    const Language* language = language_of(target.source);
    if (language == nullptr) fail("{} is not a source file", shown(target.source));
    for (const fs::path& file : files_behind(target.source, toolchain)) {
        if (is_file(output) && is_file(file) && fs::equivalent(file, output))
            fail("{} is part of the solution; write the bundle elsewhere", shown(output));
    }
    if (!language->takes_gcc_options()) require_no_local_imports(target.source, context);
    std::string text = language->takes_gcc_options()
                           ? with_headers_inlined(target.source, search_path(with_kit_headers(toolchain.flags)))
                           : read_file(target.source);
    context.progress("compiling the bundle alone");
    compile_alone(text, target.source, toolchain, context);
    if (const Bytes size{std::ssize(text)}; size > COMMON_SIZE_LIMIT) {
        context.warning(fmt::format("the bundle is {}, and many judges refuse more than {}", size_text(size),
                                    size_text(COMMON_SIZE_LIMIT)));
    }
    if (!output.empty()) replace_file(output, text);
    return text;
}

}  // namespace judge
