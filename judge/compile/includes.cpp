#include "compile/includes.hpp"

#include "support/environment.hpp"

namespace judge {
namespace {

bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

// Just enough of a lexer to tell code from comments and literals.
struct Lexer {
    std::string_view text;
    size_t at = 0;

    bool done() const { return at >= text.size(); }
    char peek() const { return done() ? '\0' : text[at]; }

    bool skip(std::string_view expected) {
        if (done() || !text.substr(at).starts_with(expected)) return false;
        at += expected.size();
        return true;
    }

    bool skip_splice() { return skip("\\\n") || skip("\\\r\n"); }

    void skip_past(std::string_view closing) {
        const size_t found = text.find(closing, at);
        at = found == std::string_view::npos ? text.size() : found + closing.size();
    }

    // Blanks and comments, up to the end of the line.
    void skip_blanks() {
        while (!done()) {
            if (skip("/*")) {
                skip_past("*/");
            } else if (skip("//")) {
                while (!done() && peek() != '\n') at += skip_splice() ? 0 : 1;
            } else if (is_space(peek()) && peek() != '\n') {
                ++at;
            } else if (!skip_splice()) {
                return;
            }
        }
    }

    // An identifier, or a number with any digit separators.
    std::string word() {
        const size_t begin = at;
        const bool is_number = is_digit(peek());
        while (is_word_character(peek()) || (is_number && peek() == '\'')) ++at;
        return std::string(text.substr(begin, at - begin));
    }

    std::string header_or_word() {
        if (peek() != '"' && peek() != '<') return word();
        const size_t begin = at;
        at = std::min(text.size() - 1, text.find_first_of(peek() == '<' ? ">\n" : "\"\n", at + 1));
        if (peek() != '\n') ++at;
        return std::string(text.substr(begin, at - begin));
    }

    void skip_literal() {
        const char quote = text[at++];
        while (!done() && peek() != '\n' && !skip({&quote, 1})) {
            if (!skip_splice()) at += peek() == '\\' ? 2 : 1;
        }
    }

    void skip_raw_string() {
        const size_t delimiter = ++at;
        skip_past("(");
        if (!done()) skip_past(")" + std::string(text.substr(delimiter, at - 1 - delimiter)) + '"');
    }

    Directive directive(std::string name, size_t begin) {
        skip_blanks();
        if (name == "__has_include" && skip("(")) skip_blanks();
        const bool is_condition = name == "if" || name == "elif";  // Its words may hold a __has_include.
        std::string argument = is_condition ? "" : header_or_word();
        return {std::move(name), std::move(argument), begin, at};
    }
};

bool names_header(const Directive& directive) {
    return (directive.name == "include" || directive.name == "__has_include") && directive.argument.size() > 2 &&
           !is_word_character(directive.argument[0]);
}

std::string header_name(const Directive& directive) {
    return directive.argument.substr(1, directive.argument.size() - 2);
}

}  // namespace

std::vector<Directive> directives_of(std::string_view text) {
    std::vector<Directive> directives;
    Lexer lexer{text};
    lexer.skip(UTF8_MARK);
    bool line_is_empty = true;
    for (lexer.skip_blanks(); !lexer.done(); lexer.skip_blanks()) {
        const size_t begin = lexer.at;
        const char c = lexer.peek();
        if (line_is_empty && lexer.skip("#")) {
            lexer.skip_blanks();
            directives.push_back(lexer.directive(lexer.word(), begin));
        } else if (c == '"' || c == '\'') {
            lexer.skip_literal();
        } else if (is_word_character(c)) {
            const std::string word = lexer.word();
            if (word == "__has_include") directives.push_back(lexer.directive(word, begin));
            if (lexer.peek() == '"' && is_one_of(word, {"R", "LR", "uR", "UR", "u8R"})) lexer.skip_raw_string();
        } else {
            ++lexer.at;
        }
        line_is_empty = c == '\n';
    }
    return directives;
}

SearchPath search_path(const Words& flags) {
    SearchPath path;
    const auto add_flag = [&](std::string_view flag, Paths& folders) {
        for (size_t i = 0; i < flags.size(); ++i) {
            if (!flags[i].starts_with(flag)) continue;
            const bool is_apart = flags[i] == flag && i + 1 < flags.size();
            folders.push_back(absolute_path(is_apart ? flags[i + 1] : flags[i].substr(flag.size())));
        }
    };
    const auto add_variable = [&](const char* name) {
        const std::string folders = environment_variable(name);
        for (const auto folder : split(folders, ':')) path.any.push_back(absolute_path(folder));
    };
    add_flag("-iquote", path.quoted_only);
    add_flag("-I", path.any);
    add_variable("CPATH");
    add_flag("-isystem", path.any);
    add_variable("CPLUS_INCLUDE_PATH");
    add_variable("C_INCLUDE_PATH");
    return path;
}

std::optional<fs::path> resolve(const Directive& directive, const fs::path& from, const SearchPath& path) {
    if (!names_header(directive)) return std::nullopt;
    Paths folders;
    if (directive.argument[0] == '"') {
        folders = {from.parent_path()};
        append(folders, path.quoted_only);
    }
    append(folders, path.any);
    for (const fs::path& folder : folders) {
        if (const fs::path header = folder / header_name(directive); is_file(header)) return absolute_path(header);
    }
    return std::nullopt;
}

Sources sources_of(const fs::path& source, const SearchPath& path) {
    Sources sources{{absolute_path(source)}, {}};
    for (size_t i = 0; i < sources.files.size(); ++i) {
        const fs::path file = sources.files[i];
        for (const Directive& directive : directives_of(read_file(file))) {
            if (const auto header = resolve(directive, file, path)) {
                if (!contains(sources.files, *header)) sources.files.push_back(*header);
            } else if (names_header(directive)) {
                sources.system_headers.insert(header_name(directive));
            }
        }
    }
    return sources;
}

}  // namespace judge
