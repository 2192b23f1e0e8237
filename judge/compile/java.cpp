#include "compile/java.hpp"

#include <set>

#include "compile/lexer.hpp"
#include "compile/mentions.hpp"
#include "support/environment.hpp"

namespace judge {
namespace {

// After two empty ones.
Words java_tokens(std::string_view text) {
    Words tokens = {"", ""};
    Lexer lexer{text};
    lexer.skip(UTF8_MARK);
    for (lexer.skip_blanks(); !lexer.done(); lexer.skip_blanks()) {
        if (const std::string_view token = lexer.token(); token != "\n") tokens.emplace_back(token);
    }
    return tokens;
}

// Each name with what qualifies it, as a path: util.Adder.add gives util, util/Adder and util/Adder/add.
std::set<std::string> qualified_names(const Words& tokens) {
    std::set<std::string> names;
    std::string name;
    for (size_t i = 2; i < tokens.size(); ++i) {
        const bool goes_on = tokens[i - 1] == "." && !name.empty();
        if (tokens[i] == ".") continue;
        name = goes_on ? name + '/' + tokens[i] : is_word_character(tokens[i][0]) ? tokens[i] : "";
        if (!name.empty() && name.size() < 250) names.insert(name);
    }
    return names;
}

}  // namespace

Mentions java_mentions(const Path& file, Search& /*search*/) {
    const std::string text = read_file(file);
    const std::set<std::string> names = qualified_names(java_tokens(text));
    const std::string package = replaced(java_names(text).package, ".", "/");
    // A package may start in any folder above. A bare name is looked for only in its own and the imported ones.
    Paths roots = folders_upward(file.parent_path()), packages = {file.parent_path()};
    append(roots, folders_in_variable("CLASSPATH"));
    for (const Path& library : folders_in_variable("CLASSPATH")) packages.push_back(library / package);
    Mentions found;
    for (const std::string& name : names) {
        for (const Path& root : contains(name, "/") ? roots : Paths{}) {
            const Path path = root / name;
            if (name.ends_with('*') && is_folder(path.parent_path())) packages.push_back(path.parent_path());
            if (is_file(path.string() + ".java")) found.push_back({path.string() + ".java"});
        }
    }
    for (const Path& folder : packages) {
        for (const std::string& name : names) {
            const Path path = folder / (name + ".java");
            if (!contains(name, "/") && path != file && is_file(path)) found.push_back({path});
        }
    }
    return found;
}

JavaNames java_names(std::string_view text) {
    const Words tokens = java_tokens(text);
    std::string package, public_class, declared, main_class;
    Words around;  // For each open brace, the class that it opens, if any.
    bool is_public = false;
    for (size_t i = 2; i + 1 < tokens.size(); ++i) {
        const std::string &token = tokens[i], &next = tokens[i + 1];
        if (token == "package" && around.empty()) {
            while (i + 1 < tokens.size() && tokens[++i] != ";") package += tokens[i];
            package += '.';
        } else if (token == "public" && around.empty()) {
            is_public = true;
        } else if (is_one_of(token, {"class", "interface", "enum", "record"}) && tokens[i - 1] != "." &&
                   is_word_character(next[0])) {
            declared = next;
            if (std::exchange(is_public, false)) public_class = next;
        } else if (token == "{") {
            around.push_back(std::exchange(declared, ""));
        } else if (token == "}" && !around.empty()) {
            around.pop_back();
        } else if (token == "main" && tokens[i - 1] == "void" && next == "(" && !around.empty()) {
            // A pasted library may bring a main of its own.
            const bool is_likeliest = around.size() == 1 && (around[0] == public_class || around[0] == "Main");
            if (main_class.empty() || is_likeliest) main_class = joined(around, "$");
        }
    }
    if (main_class.empty()) main_class = public_class.empty() ? "Main" : public_class;
    return {.package = package,
            .file_stem = public_class.empty() ? "Main" : public_class,
            .main_class = package + main_class};
}

}  // namespace judge
