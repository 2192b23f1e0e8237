#include "compile/executable.hpp"

#include <elf.h>

namespace judge {

int64_t declared_bytes(const fs::path& executable) {
    const File file = File::open(executable);
    const auto read = [&](auto& record, uint64_t offset) {
        return file.read(static_cast<int64_t>(offset), {reinterpret_cast<char*>(&record), sizeof record}).size() ==
               sizeof record;
    };
    Elf64_Ehdr header{};
    if (!read(header, 0) || file.text(0, SELFMAG) != ELFMAG || header.e_ident[EI_CLASS] != ELFCLASS64) return 0;
    int64_t bytes = 0;
    Elf64_Phdr segment{};
    for (size_t i = 0; i < header.e_phnum && read(segment, header.e_phoff + i * sizeof segment); ++i) {
        if (segment.p_type == PT_LOAD) bytes += static_cast<int64_t>(segment.p_memsz);
    }
    return bytes;
}

}  // namespace judge
