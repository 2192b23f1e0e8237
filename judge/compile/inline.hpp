// Makes one file out of a source and its local headers.
#pragma once

#include "compile/includes.hpp"

namespace judge {

// Each header's text takes the place of its first #include. Everything else is kept byte for byte.
std::string with_headers_inlined(const fs::path& source, const SearchPath& path);

}  // namespace judge
