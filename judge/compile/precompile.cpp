#include "compile/precompile.hpp"

#include "compile/dependencies.hpp"
#include "compile/includes.hpp"
#include "compile/lacks.hpp"
#include "compile/lexer.hpp"

namespace judge {
namespace {

constexpr std::string_view LIBRARY = "<bits/stdc++.h>";

// A source's text in two parts, each with its own line numbers.
struct Split {
    std::string start, rest;
};

bool is_only_blanks(std::string_view text) {
    Lexer lexer{text};
    for (lexer.skip_blanks(); lexer.skip("\n"); lexer.skip_blanks()) {
    }
    return lexer.done();
}

// In C++, GCC reads all macros before it obeys any pragma, but a precompiled header brings the macros that its pragmas
// define, such as __AVX2__ and __FAST_MATH__. So the only pragmas that move are those that can define none.
bool defines_no_macro(std::string_view pragma, const Words& flags) {
    std::string spaced(pragma);
    std::ranges::replace_if(
        spaced,
        [](char c) {
            return contains("#(),\"'\\", {&c, 1});
        },
        ' ');
    const Words words = split_words(spaced.substr(0, spaced.find("//")));
    if (words.size() < 3 || is_one_of(words[1], {"comment", "warning"})) return words.size() >= 3;
    if (words[1] != "GCC" || words[2] != "optimize") return words[1] == "GCC" && words[2] == "diagnostic";
    const bool changes_nothing_else = std::ranges::all_of(flags, [](const std::string& flag) {
        if (flag.starts_with("-O")) return is_one_of(flag, {"-O1", "-O2", "-O3"});
        return !flag.starts_with("-f") || contains(flag, "sanitize") || flag == "-fno-omit-frame-pointer";
    });
    return changes_nothing_else && std::all_of(words.begin() + 3, words.end(), [](const std::string& option) {
               return is_one_of(option, {"2", "3", "O2", "O3", "-O2", "-O3", "unroll-loops", "-funroll-loops", "inline",
                                         "no-stack-protector"});
           });
}

// Whether a directive means the same in a header of its own, and, for a condition, also when it is read a second time.
bool can_move(const Directive& directive, std::string_view line, const Build& build, const SearchPath& path) {
    if (directive.name == "include")
        return directive.argument.starts_with('<') && !resolve(directive, build.source, path);
    if (directive.name == "pragma") return defines_no_macro(line, build.flags);
    if (directive.name == "define")
        return !contains(directive.argument, "LOCAL") && !contains(directive.argument, "ONLINE_JUDGE");
    if (is_one_of(directive.name, {"ifdef", "ifndef"}))
        return contains(directive.argument, "LOCAL") || directive.argument == "ONLINE_JUDGE";
    return is_one_of(directive.name, {"else", "endif"});
}

// How many of the first directives to precompile: up to a system header, at or after the library, outside any #if.
size_t movable_count(const std::string& text, const std::vector<Directive>& directives, const Build& build,
                     const SearchPath& path) {
    size_t count = 0, done = 0;
    int depth = 0;
    bool has_library = false;
    for (size_t i = 0; i < directives.size(); ++i) {
        const Directive& directive = directives[i];
        const std::string_view line =
            std::string_view(text).substr(directive.begin, directive.line_end - directive.begin);
        if (directive.begin < done || !is_only_blanks(std::string_view(text).substr(done, directive.begin - done)) ||
            !can_move(directive, line, build, path)) {
            break;
        }
        done = directive.line_end;
        depth += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
        const bool is_library = directive.argument == LIBRARY || directive.argument == "<bits/extc++.h>";
        has_library |= is_library;
        // Most other headers are in the library already, and would only make one more kind of start.
        if (depth == 0 && has_library && directive.name == "include" &&
            (is_library || contains(directive.argument, "/")))
            count = i + 1;
    }
    return count;
}

bool can_be_quoted(const Path& path) {
    return std::ranges::none_of(path.string(), [](char c) {
        return c == '"' || c == '\\' || c == '\n' || ((c & 0x80) != 0 && !os::customs().programs_take_utf8);
    });
}

// Whether a copy in another folder, without its first lines, is read as the source is.
bool means_the_same_elsewhere(const std::string& text) {
    const bool ends_lines_with_cr = contains(replaced(text, "\r\n", "\n"), "\r");
    return !ends_lines_with_cr && std::ranges::none_of(Words{"__BASE_FILE__", "__TIMESTAMP__", "__has_include(\"",
                                                             "#embed", "include_next", "#import"},
                                                       [&](const std::string& word) { return contains(text, word); });
}

// GCC passes over a precompiled header that comes after such a pragma, so making one would be in vain.
bool has_pragma_before_library(const Path& source) {
    for (const Directive& directive : directives_of(read_file(source))) {
        if (directive.argument == LIBRARY) return false;
        if (directive.name == "pragma" && directive.argument == "GCC") return true;
    }
    return false;
}

// Nothing if the source starts with the library alone, or with something that cannot be moved. Pragmas stay in the rest
// as well, since a precompiled header does not carry all of their effect.
std::optional<Split> split_start(const Build& build, const SearchPath& path) {
    const Path& source = build.source;
    std::string text = read_file(source);
    if (text.starts_with(UTF8_MARK)) text.erase(0, UTF8_MARK.size());
    const std::vector<Directive> directives = directives_of(text);
    const size_t count = movable_count(text, directives, build, path);
    if (count == 0 || (count == 1 && directives[0].argument == LIBRARY)) return std::nullopt;
    if (!can_be_quoted(source) || !means_the_same_elsewhere(text)) return std::nullopt;

    Split parts{.rest = fmt::format("#line 1 \"{}\"\n", source.string())};
    size_t copied = 0;
    for (size_t i = 0; i < directives.size(); ++i) {
        const auto& [name, argument, begin, end, line_end] = directives[i];
        parts.rest.append(text, copied, begin - copied);
        copied = begin;
        if (i < count) parts.start += text.substr(begin, line_end - begin) + '\n';
        if (i < count && is_one_of(name, {"include", "define"})) {
            parts.rest.append(std::count(&text[begin], &text[line_end], '\n'), '\n');
            copied = line_end;
        } else if (const auto header = resolve(directives[i], source, path); header && argument.starts_with('"')) {
            if (!can_be_quoted(*header)) return std::nullopt;
            parts.rest += text.substr(begin, end - argument.size() - begin) + '"' + header->string() + '"';
            copied = end;
        } else if (name == "include" && !argument.starts_with('<') && !argument.starts_with('"')) {
            return std::nullopt;  // A macro may name a header beside the source, which the copy would not find.
        }
    }
    parts.rest.append(text, copied);
    return parts;
}

// A failure is kept like a success, so that it costs its time once. The real compile will say what is wrong.
Provenance make_header(Build build, const std::optional<Split>& parts, const Path& folder) try {
    build.context.step("precompiling bits/stdc++.h, once for these flags");
    build.time_limit = std::max<milliseconds>(build.time_limit, 2min);
    const auto start = std::chrono::system_clock::now();
    replace_file(folder / "start.h", parts ? parts->start : fmt::format("#include {}\n", LIBRARY));
    // A second #include cannot use the precompiled header, and needs a real one in its place.
    if (!parts) replace_file(folder / "bits/stdc++.h", "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n");
    build.run(build.tool.with(build.flags)
                  .with({"-c", "-x", "c++-header", folder / "start.h", "-o",
                         folder / (parts ? "start.h.gch" : "bits/stdc++.h.gch")})
                  .with({"-MD", "-MT", "made", "-MF", folder / "inputs"}),
              folder);
    const Paths inputs = take_make_rule(build, folder / "inputs");
    return {.inputs = inputs, .reusable = !any_changed_since(inputs, start)};
} catch (const CompileError&) {
    fs::remove_all(folder / "bits");
    return {};
}

}  // namespace

Precompiled precompile_for(const Build& build, const Words& tool_identity, const Path& scratch) try {
    if (!build.language.is_cxx() || build.tool.arguments.empty() || contains(build.lacks, BITS_HEADER))
        return {.source = build.source};
    if (contains(real_path(build.tool.arguments[0]).filename().string() + joined(tool_identity, " "), "clang"))
        return {.source = build.source};
    const SortedFlags flags(build.flags);
    const SearchPath path = search_path(flags.compiling);
    const bool can_split =
        flags.sources.empty() && !contains(flags.compiling, "-include") && !contains(flags.compiling, "-imacros");
    const std::optional<Split> parts = can_split ? split_start(build, path) : std::nullopt;
    if (!parts && (has_pragma_before_library(build.source) ||
                   !sources_of(build.source, path).system_headers.contains("bits/stdc++.h")))
        return {.source = build.source};

    Build header = build;
    header.flags = flags.compiling;
    std::erase(header.flags, with_kit_headers({})[0]);
    Words identity = tool_identity;
    append(identity, header.flags);
    identity.push_back(parts ? parts->start : "");
    const auto entry = cached(key_of(identity), build.context.stop,
                              [&](const Path& folder) { return make_header(header, parts, folder); });

    // Offered with -I, it is passed over by the compiler wherever it would change the meaning.
    if (!parts) return {.entry = entry, .flags = {"-I" + entry->folder.string()}, .source = build.source};
    if (!is_file(entry->folder / "start.h.gch")) return {.source = build.source};
    replace_file(scratch / build.source.filename(), parts->rest);
    return {
        .entry = entry, .flags = {"-include", entry->folder / "start.h"}, .source = scratch / build.source.filename()};
} catch (const Error&) {
    return {.source = build.source};  // Only speed is lost.
}

}  // namespace judge
