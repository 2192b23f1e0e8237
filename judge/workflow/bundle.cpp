#include "workflow/bundle.hpp"

#include "compile/bundle.hpp"
#include "problem/door.hpp"

namespace judge {
namespace {

constexpr Bytes COMMON_SIZE_LIMIT = 64 * KB;

}  // namespace

std::string bundle(const Target& target, const Path& output, bool minify, const Context& context) {
    Toolchain toolchain = target.settings.toolchain;
    toolchain.drop_personal_macros();
    if (language_of(target.source) == nullptr) fail("{} is not a source file", shown(target.source));
    const OutputFile file(output, Output::bundle, parts_of(target.source, toolchain).files());
    std::string text = bundle_of(target.source, toolchain, minify, context);
    if (const Bytes size{std::ssize(text)}; size > COMMON_SIZE_LIMIT) {
        context.warning(fmt::format("the bundle is {}, and many judges refuse more than {}{}", size_text(size),
                                    size_text(COMMON_SIZE_LIMIT), minify ? "" : "; try --minify"));
    }
    file.write(text);
    return text;
}

}  // namespace judge
