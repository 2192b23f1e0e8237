#include "workflow/bundle.hpp"

#include "compile/compile.hpp"
#include "compile/inline.hpp"
#include "problem/language.hpp"

namespace judge {
namespace {

constexpr int64_t COMMON_SIZE_LIMIT = 64 * KB;

}  // namespace

std::string bundle(const Target& target, const fs::path& output, const Events& events) {
    const Language* language = language_of(target.source);
    if (language == nullptr) fail("{} is not a source file", shown(target.source));
    const SearchPath path = header_path(target.options.toolchain);
    for (const fs::path& file : sources_of(target.source, path).files) {
        if (is_file(output) && fs::equivalent(file, output))
            fail("{} is part of the solution; write the bundle elsewhere", shown(output));
    }
    std::string text =
        language->takes_gcc_options() ? with_headers_inlined(target.source, path) : read_file(target.source);
    events.progress("compiling the bundle alone");
    compile_alone(text, "bundle" + target.source.extension().string(), target.options.toolchain);
    if (std::ssize(text) > COMMON_SIZE_LIMIT) {
        events.warning(fmt::format("the bundle is {}, and many judges refuse more than {}", size_text(std::ssize(text)),
                                   size_text(COMMON_SIZE_LIMIT)));
    }
    if (!output.empty()) replace_file(output, text);
    return text;
}

}  // namespace judge
