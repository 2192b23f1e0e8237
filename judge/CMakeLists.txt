find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
# Static where that is offered: each shared library would slow the start of every command.
find_library(YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp REQUIRED)
find_library(XML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
find_path(TOML_HEADERS toml++/toml.h REQUIRED)
find_path(XXHASH_HEADERS xxhash.h REQUIRED)

# The launcher has to stay small, and the pause library is loaded into users' programs: neither is ever sanitized,
# and neither may need the C++ runtime.
add_library(supervisor OBJECT process/launcher/supervisor.cpp)
add_executable(launcher process/launcher/launcher.cpp $<TARGET_OBJECTS:supervisor>)
add_library(pause MODULE process/launcher/pause.cpp $<TARGET_OBJECTS:supervisor>)
foreach(target supervisor launcher pause)
  target_compile_options(${target} PRIVATE -O2 -g0 -fno-exceptions -fno-rtti -fno-lto -fPIC -fvisibility=hidden)
endforeach()
target_link_options(launcher PRIVATE -static)
target_link_options(pause PRIVATE LINKER:--as-needed)

# The build folder is laid out like an installation, so the judge finds its files the same way in both.
set(libexec ${PROJECT_BINARY_DIR}/libexec/judge)
set(share ${PROJECT_BINARY_DIR}/share/judge)
set_target_properties(launcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${libexec})
set_target_properties(pause PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${libexec})
file(MAKE_DIRECTORY ${libexec} ${share})
foreach(folder include templates languages.toml)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${share}/${folder} SYMBOLIC)
endforeach()

add_library(common INTERFACE)
target_compile_definitions(common INTERFACE JUDGE_VERSION="${PROJECT_VERSION}")
target_include_directories(common INTERFACE .)
target_link_libraries(common INTERFACE Threads::Threads fmt::fmt)
if(JUDGE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(common INTERFACE -g -O1 -D_GLIBCXX_ASSERTIONS ${sanitizers})
  target_compile_options(common INTERFACE -Wno-maybe-uninitialized) # GCC's false alarms in <regex> under ASan.
  target_link_options(common INTERFACE ${sanitizers})
endif()

# Each folder is compiled as one unit. Most of the time goes into reading headers, so a new file costs next to nothing.
add_executable(judge main.cpp)
foreach(layer cli report problem grade compile stress input companion workflow testgen process support)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
  target_sources(judge PRIVATE ${sources})
endforeach()
set_target_properties(judge PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
add_dependencies(judge launcher pause server)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin ENABLE_EXPORTS ON)
target_include_directories(judge SYSTEM PRIVATE ${TOML_HEADERS} ${XXHASH_HEADERS})
target_link_libraries(judge PRIVATE common CLI11::CLI11 nlohmann_json::nlohmann_json ${YAML_LIBRARY} ${XML_LIBRARY}
                                    ${CMAKE_DL_LIBS})
target_precompile_headers(judge PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <mutex> <set> <thread> <fmt/format.h>)

# Loaded by `judge listen` alone. It calls back into the judge.
add_library(server MODULE companion/server/server.cpp)
set_target_properties(server PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${libexec})
target_link_libraries(server PRIVATE common PkgConfig::httplib)

# These places are fixed, because the judge finds the others from bin/.
install(TARGETS judge DESTINATION bin)
install(TARGETS launcher pause server DESTINATION libexec/judge)
install(DIRECTORY include templates DESTINATION share/judge)
install(FILES languages.toml DESTINATION share/judge)
install(DIRECTORY include/kit DESTINATION include)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME judge)
install(FILES completion.zsh DESTINATION share/zsh/site-functions RENAME _judge)
install(FILES completion.fish DESTINATION share/fish/vendor_completions.d RENAME judge.fish)
