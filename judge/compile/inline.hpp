// Makes one file out of a source and its local headers.
#pragma once

#include "compile/includes.hpp"

namespace judge {

// Each header's text takes the place of its first #include. Everything else is kept byte for byte. A header that
// is not among `headers_read` stands behind a false #if, and is left out unless that #if asks about the system.
std::string with_headers_inlined(const Path& source, const SearchPath& path, const Paths& headers_read);

// Without comments, blank lines and indentation.
std::string minified(std::string_view text);

}  // namespace judge
