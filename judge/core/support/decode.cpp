#include "core/support/file.hpp"

#include <utf8.h>

namespace judge {
namespace {

constexpr std::string_view UTF16LE_MARK = "\xFF\xFE", UTF16BE_MARK = "\xFE\xFF";

bool is_clean(const File& file, LastNewline last_newline) {
    Chunk buffer;
    for (int64_t at = 0;; at += buffer.size()) {
        const std::string_view bytes = file.read(at, buffer);
        for (const std::string_view mark : {UTF8_MARK, UTF16LE_MARK, UTF16BE_MARK}) {
            if (at == 0 && bytes.starts_with(mark)) return false;
        }
        if (bytes.find('\r') != std::string_view::npos) return false;
        if (bytes.size() < buffer.size()) {
            const int64_t size = at + std::ssize(bytes);
            return last_newline == LastNewline::leave || size == 0 ||
                   (bytes.empty() ? file.text(size - 1) : bytes).ends_with('\n');
        }
    }
}

template <class Sink>
void read_utf16(const File& file, bool is_big_endian, Sink sink) {
    const auto broken_at = [&](int64_t at) {
        fail("{}: broken UTF-16 at byte {}; save it as UTF-8", shown(file.path()), at);
    };
    const auto starts_pair = [](char16_t unit) { return unit >= 0xD800 && unit < 0xDC00; };
    const size_t high = is_big_endian ? 0 : 1, low = 1 - high;
    Chunk buffer;
    for (int64_t at = UTF16LE_MARK.size(); at < file.end();) {
        const std::string_view bytes = file.read(at, buffer);
        std::u16string units;
        for (size_t i = 0; i + 1 < bytes.size(); i += 2)
            units += static_cast<char16_t>(uint8_t(bytes[i + high]) << 8 | uint8_t(bytes[i + low]));
        if (units.empty()) broken_at(at);
        if (units.size() > 1 && starts_pair(units.back())) units.pop_back();  // Half a pair goes with the next chunk.
        std::string text;
        try {
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        } catch (const utf8::invalid_utf16&) {
            broken_at(at + 2 * std::ssize(utf8::utf8to16(text)));
        }
        sink(text);
        at += 2 * std::ssize(units);
    }
}

template <class Sink>
void read_as_utf8(const File& file, Sink sink) {
    const std::string start = file.text(0, UTF8_MARK.size());
    if (start.starts_with(UTF16LE_MARK)) return read_utf16(file, false, sink);
    if (start.starts_with(UTF16BE_MARK)) return read_utf16(file, true, sink);
    Chunk buffer;
    for (int64_t at = start == UTF8_MARK ? std::ssize(start) : 0; at < file.end(); at += buffer.size()) {
        sink(file.read(at, buffer));
    }
}

}  // namespace

std::string read_settings_text(const Path& path) {
    if (File::open(path).size() > MB) fail("{}: a settings file may have at most {}", shown(path), size_text(MB));
    return open_as_text(path).text();
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

bool is_utf16(const File& file) { return is_one_of(file.text(0, 2), {UTF16LE_MARK, UTF16BE_MARK}); }

File without_returns(const File& file) {
    File copy = File::scratch(file.size());
    Chunk buffer;
    for (int64_t at = 0; at < file.end();) {
        std::string_view bytes = file.read(at, buffer);
        if (bytes.size() > 1 && bytes.ends_with('\r')) bytes.remove_suffix(1);  // An LF may follow in the next chunk.
        at += std::ssize(bytes);
        copy.write(replaced(std::string(bytes), "\r\n", "\n"));
    }
    return copy;
}

File decoded(File file, LastNewline last_newline) {
    if (is_clean(file, last_newline)) return file;
    File copy = File::scratch(file.size());
    size_t returns = 0;  // Any number of CRs before an LF belong to it. Without one, each ends a line.
    char last = '\n';
    std::string clean;
    read_as_utf8(file, [&](std::string_view bytes) {
        clean.clear();
        for (const char c : bytes) {
            if (c == '\r') {
                ++returns;
                continue;
            }
            if (returns > 0 && c != '\n') clean.append(returns, '\n');
            returns = 0;
            clean += last = c;
        }
        copy.write(clean);
    });
    if (returns == 0 && last != '\n' && last_newline == LastNewline::add) returns = 1;
    copy.write(std::string(returns, '\n'));
    return copy;
}

}  // namespace judge
