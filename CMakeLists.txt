cmake_minimum_required(VERSION 3.22)
project(judge-kit VERSION 1.0.0 DESCRIPTION "A local judge for programming contests" LANGUAGES CXX)

option(JUDGE_SANITIZE "Build the judge itself under AddressSanitizer and UBSan" OFF)
option(JUDGE_UNIT_TESTS "Offer the unit_tests target, which needs GoogleTest" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O1) # A third quicker to build than -O2, and the judge mostly waits for other programs.
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)

add_subdirectory(judge)
if(JUDGE_UNIT_TESTS)
  add_subdirectory(tests/unit EXCLUDE_FROM_ALL)
endif()

add_executable(popstar EXCLUDE_FROM_ALL problems/popstar/play.cpp)
add_executable(route EXCLUDE_FROM_ALL problems/hdu1429/route.cpp)
set_target_properties(popstar route PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_custom_target(check COMMAND judge check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL)

install(FILES README.md LICENSE DESTINATION share/doc/judge-kit)
install(DIRECTORY docs DESTINATION share/doc/judge-kit)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Judge Kit authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
