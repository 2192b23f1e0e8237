# Writes OUTPUT, a source that holds the files in FILES, which is a list of NAME=PATH. See core/support/environment.hpp.
set(index 0)
foreach(entry ${FILES})
  string(REGEX MATCH "^([^=]+)=(.+)$" _ "${entry}")
  set(name ${CMAKE_MATCH_1})
  set(path ${CMAKE_MATCH_2})
  file(SIZE "${path}" size)
  file(SHA256 "${path}" hash)
  string(SHA256 version "${version}${name}${hash}")
  string(APPEND data "asm(R\"(.data\nembedded_${index}: .incbin \"${path}\"\n.text)\");\n"
                     "extern const char FILE_${index}[] asm(\"embedded_${index}\");\n")
  string(APPEND rows "    {\"${name}\", {FILE_${index}, ${size}}},\n")
  math(EXPR index "${index} + 1")
endforeach()
string(SUBSTRING ${version} 0 16 version)
file(WRITE ${OUTPUT} "#include \"core/support/environment.hpp\"\n${data}
const judge::EmbeddedFile FILES[] = {\n${rows}};
std::span<const judge::EmbeddedFile> judge::embedded_files() { return FILES; }
std::string_view judge::embedded_version() { return \"${version}\"; }\n")
