#include "tools/submit.hpp"

#include <utf8.h>

#include "core/compile/compiler.hpp"

namespace judge {
namespace {

bool mentions(const SubmitSettings& submitting, std::string_view placeholder) {
    return contains(joined(submitting.command, " "), placeholder);
}

// Each exits with 0 only if it has reached a clipboard.
constexpr std::array COPY_COMMANDS = {"wl-copy", "xclip -selection clipboard", "xsel --clipboard --input", "pbcopy",
                                      "clip.exe"};
constexpr std::array PASTE_COMMANDS = {
    "wl-paste --no-newline", "xclip -selection clipboard -out", "xsel --clipboard --output", "pbpaste",
    "powershell.exe -NoProfile -Command '[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw'"};

// clip.exe takes UTF-16, or else the system's code page, in which a source that is not UTF-8 already is.
std::string for_windows(const std::string& text) {
    if (is_ascii(text) || !is_utf8(text)) return text;
    std::string bytes;
    for (const char16_t unit : utf8::utf8to16(text)) bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    return bytes;
}

// Returns what the command printed, or nothing if it is missing or fails. It may stay behind to serve the clipboard, so
// it gets no stream of the judge's.
std::optional<File> run_clipboard_tool(Words words, const std::string& text, const Context& context) {
    const std::optional<Path> program = find_program(words[0]);
    if (!program) return std::nullopt;
    const std::string name = std::exchange(words[0], *program);
    const File input = File::holding(text), said = File::scratch();
    File output = File::scratch();
    const Launch launch{.command = {words}, .input = input.rewound(), .output = output.fd(), .errors = said.fd()};
    int code = 1;
    const std::string failure = failure_of([&] { code = run_in_foreground(launch); });
    throw_if_stopped(context.stop);
    if (code == 0) return output;
    context.warning(fmt::format("{} failed: {}{}", name, failure, trimmed(said.text(0, KB.count))));
    return std::nullopt;
}

}  // namespace

void require_usable(const SubmitSettings& submitting) {
    if (submitting.command.empty()) return;
    if (!find_program(submitting.command[0])) fail("submit: cannot find the program {}", submitting.command[0]);
    if (mentions(submitting, "{url}") && submitting.url.empty())
        fail("submit: the command needs {{url}}, and the problem has none; pass --url, or put url in problem.toml");
    if (submitting.url.starts_with('-')) fail("submit: \"{}\" is no URL", submitting.url);
}

Submitted submit(const std::string& bundle, const Path& source, const SubmitSettings& submitting,
                 const Context& context) {
    // Under the source's own name, by which tools tell its language and its problem.
    const Path file = cache_folder() / "submitted" / key_of({source}) / source.filename();
    replace_file(file, bundle);
    if (submitting.command.empty()) {
        const std::string program = copy_to_clipboard(bundle, context);
        const bool is_the_source = read_file(source) == bundle;
        return {program.empty() ? Submitted::not_at_all : Submitted::to_clipboard, program,
                is_the_source ? source : file};
    }
    Words words = filled_in(submitting.command, {{"{file}", {file}}, {"{url}", {submitting.url}}});
    words[0] = find_program(submitting.command[0]).value_or(words[0]);
    const File text = File::holding(bundle);
    const int code =
        run_in_foreground({.command = {words}, .input = mentions(submitting, "{file}") ? -1 : text.rewound()});
    throw_if_stopped(context.stop);
    if (code != 0) fail("submit: {} exited with code {}; the file is {}", submitting.command[0], code, file.string());
    return {Submitted::to_command, submitting.command[0], file};
}

std::string copy_to_clipboard(const std::string& text, const Context& context) {
    for (const Words& words : mapped(COPY_COMMANDS, split_words)) {
        const bool is_windows = words[0] == "clip.exe";
        if (!run_clipboard_tool(words, is_windows ? for_windows(text) : text, context)) continue;
        if (!is_windows && !utf8::is_valid(text))
            context.warning("it is not saved as UTF-8, so look at any Chinese text once you have pasted it");
        return words[0];
    }
    return "";
}

File read_clipboard(const Context& context) {
    for (const char* line : PASTE_COMMANDS) {
        if (std::optional<File> text = run_clipboard_tool(split_words(line), "", context)) return std::move(*text);
    }
    fail("no clipboard could be reached. Install xclip or wl-clipboard, or leave out --paste and paste the text here");
}

}  // namespace judge
