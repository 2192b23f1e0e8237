#include "workflow/bundle.hpp"

#include "compile/bundle.hpp"
#include "problem/door.hpp"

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

}  // namespace

std::string bundle(const Target& target, const Path& output, bool minify, const Context& context) {
    const Toolchain toolchain = online_toolchain(target);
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
