#include "compile/python.hpp"

#include "support/environment.hpp"
#include "support/text.hpp"

namespace judge {
namespace {

// A logical line. Its words are dotted names and single marks.
struct Line {
    int number = 1;
    size_t indent = 0;
    Words words, strings;
};

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.' || (c & 0x80) != 0; }

// Takes a string literal off the front of `text`, and gives what is between its quotes.
std::string take_string(std::string_view& text) {
    const std::string triple(3, text[0]), quote = text.starts_with(triple) ? triple : triple.substr(0, 1);
    size_t end = quote.size();
    while (end < text.size() && !text.substr(end).starts_with(quote)) end += text[end] == '\\' ? 2 : 1;
    std::string content(text.substr(quote.size(), end - quote.size()));
    text.remove_prefix(std::min(text.size(), end + quote.size()));
    return content;
}

std::vector<Line> lines_of(std::string_view text) {
    if (text.starts_with(UTF8_MARK)) text.remove_prefix(UTF8_MARK.size());
    std::vector<Line> lines(1);
    for (int depth = 0, number = 1; !text.empty();) {
        Line& line = lines.back();
        const char c = text[0];
        size_t length = 1;
        if (c == '"' || c == '\'') {
            number += static_cast<int>(std::ranges::count(line.strings.emplace_back(take_string(text)), '\n'));
            length = 0;
        } else if (c == '#' || c == '\\') {
            length = std::min(text.size(), text.find('\n'));
            if (c == '\\' && length < text.size()) ++length, ++number;
        } else if (c == '\n') {
            ++number;
            if (depth <= 0) lines.push_back({.number = number});
        } else if (is_space(c)) {
            line.indent += line.words.empty() ? 1 : 0;
        } else {
            while (is_name_character(c) && length < text.size() && is_name_character(text[length])) ++length;
            depth += contains("([{", {&c, 1}) ? 1 : contains(")]}", {&c, 1}) ? -1 : 0;
            line.words.emplace_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return lines;
}

// `from a import b` may mean the modules a and a.b.
Words modules_in(const Line& line) {
    Words modules;
    std::string package;
    bool in_list = false;
    for (size_t i = 0; i + 1 < line.words.size(); ++i) {
        const std::string &word = line.words[i], &next = line.words[i + 1];
        if (word == ";") package.clear();
        in_list = word == "import" || (in_list && word != ";");
        if (word == "from" && i + 2 < line.words.size() && line.words[i + 2] == "import") {
            modules.push_back(next);
            package = next.ends_with('.') ? next : next + '.';
        }
        if (in_list && is_one_of(word, {"import", ",", "("})) modules.push_back(package + next);
        if (word.ends_with("import_module") || word == "__import__") append(modules, line.strings);
    }
    return modules;
}

// The files that importing a dotted name runs: each package's __init__.py on the way, and the module's own.
Paths files_of(const std::string& module, const Path& importer, Paths roots) {
    const size_t dots = std::min(module.size(), module.find_first_not_of('.'));
    if (dots > 0) roots = {importer};
    Paths files;
    for (Path place : roots) {
        for (size_t i = 0; i < dots; ++i) place = place.parent_path();
        for (const std::string_view part : split(std::string_view(module).substr(dots), '.')) {
            place /= part;
            for (const char* ending : {"/__init__.py", ".py"}) {
                if (is_file(place.string() + ending)) files.emplace_back(place.string() + ending);
            }
        }
    }
    return files;
}

// The paths that a line's strings may name, from any of `roots`: each alone, and all joined in turn.
Paths paths_in(const Line& line, const Paths& roots) {
    Paths paths;
    for (const Path& root : roots) {
        Path joined = root;
        for (const std::string& text : line.strings) {
            if (!text.empty() && text.size() < 200) append(paths, {root / text, joined = joined / text});
        }
    }
    return paths;
}

// Where modules are looked for. A line that changes sys.path is taken to mean any folder that it could.
void add_roots(const Path& file, const std::vector<Line>& lines, Paths& roots) {
    const Path folder = file.parent_path();
    if (std::ranges::none_of(lines, [](auto& line) { return contains(joined(line.words, " "), "sys.path"); })) return;
    roots.push_back(folder.parent_path());
    for (const Line& line : lines) {
        for (const Path& path : paths_in(line, {folder, folder.parent_path()})) {
            if (is_folder(path)) roots.push_back(absolute_path(path));
        }
    }
}

Paths first_roots(const Path& script) {
    Paths roots = {real_path(script).parent_path()};
    append(roots, folders_in_variable("PYTHONPATH"));
    return roots;
}

}  // namespace

std::vector<Import> local_imports(const Path& script) {
    const std::vector<Line> lines = lines_of(read_file(script));
    Paths roots = first_roots(script);
    add_roots(script, lines, roots);
    std::vector<Import> imports;
    std::vector<const Line*> blocks;  // The lines that this one stands under, and itself.
    for (const Line& line : lines) {
        if (line.words.empty()) continue;
        std::erase_if(blocks, [&](const Line* outer) { return outer->indent >= line.indent; });
        blocks.push_back(&line);
        const bool is_guarded = std::ranges::any_of(blocks, [](const Line* outer) {
            return is_one_of(outer->words[0], {"try", "if", "elif", "else"}) && !contains(outer->words, "__name__");
        });
        for (const std::string& module : modules_in(line)) {
            for (const Path& file : files_of(module, script, roots)) {
                if (!fs::equivalent(file, script)) imports.push_back({file, line.number, is_guarded});
            }
        }
    }
    return imports;
}

Paths python_files(const Path& script) {
    Paths files = {script}, roots = first_roots(script);
    for (size_t i = 0; i < files.size(); ++i) {
        const Path file = files[i];
        if (i > 0 && file.extension() != ".py") continue;
        const std::vector<Line> lines = lines_of(read_file(file));
        add_roots(file, lines, roots);
        for (const Line& line : lines) {
            Paths named = paths_in(line, {file.parent_path()});
            std::erase_if(named, [](const Path& path) {
                return !is_file(path) || !is_readable(path) || path.lies_in("/proc") || path.lies_in("/dev");
            });
            for (const std::string& module : modules_in(line)) append(named, files_of(module, file, roots));
            for (const Path& path : named) {
                if (!contains(files, absolute_path(path))) files.push_back(absolute_path(path));
            }
        }
    }
    return files;
}

}  // namespace judge
