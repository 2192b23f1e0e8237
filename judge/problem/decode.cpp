#include "problem/decode.hpp"

#include <iconv.h>

#include <memory>

#include "support/error.hpp"
#include "support/text.hpp"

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
void read_utf16(const File& file, const char* encoding, Sink sink) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<intptr_t>(opened) == -1) fail_system(shown(file.path()), "convert from UTF-16");
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    Chunk raw, converted;
    for (int64_t at = UTF16LE_MARK.size(); at < file.end();) {
        char *from = raw.data(), *to = converted.data();
        size_t from_left = file.read(at, raw).size(), to_left = converted.size();
        iconv(converter.get(), &from, &from_left, &to, &to_left);  // What it leaves is read again.
        if (from == raw.data()) fail("{}: broken UTF-16 at byte {}; save it as UTF-8", shown(file.path()), at);
        at += from - raw.data();
        sink(std::string_view(converted.data(), to));
    }
}

template <class Sink>
void read_as_utf8(const File& file, Sink sink) {
    const std::string start = file.text(0, UTF8_MARK.size());
    if (start.starts_with(UTF16LE_MARK)) return read_utf16(file, "UTF-16LE", sink);
    if (start.starts_with(UTF16BE_MARK)) return read_utf16(file, "UTF-16BE", sink);
    Chunk buffer;
    for (int64_t at = start == UTF8_MARK ? std::ssize(start) : 0; at < file.end(); at += buffer.size()) {
        sink(file.read(at, buffer));
    }
}

}  // namespace

bool is_utf16(const File& file) { return is_one_of(file.text(0, 2), {UTF16LE_MARK, UTF16BE_MARK}); }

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
