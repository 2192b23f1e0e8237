#pragma once

#include "support/file.hpp"

namespace judge {

inline File file_of(std::string_view text) {
    File file = File::scratch();
    file.write(text);
    return file;
}

}  // namespace judge
