find_package(GTest REQUIRED)
set(judge ${PROJECT_SOURCE_DIR}/judge)
file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)

# The code that reads users' inputs, and its tests, under sanitizers. Unoptimised, they are quick to build and to run.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
file(GLOB_RECURSE input CONFIGURE_DEPENDS ${judge}/input/*.cpp)
list(FILTER input EXCLUDE REGEX "/statement/")
file(GLOB support CONFIGURE_DEPENDS ${judge}/core/support/*.cpp)
list(FILTER support EXCLUDE REGEX "/embedded.cpp$")
add_library(pure_code OBJECT ${input} ${support} ${judge}/core/grade/compare.cpp ${judge}/core/grade/unordered.cpp
  ${judge}/core/settings/settings.cpp)
target_include_directories(pure_code PUBLIC ${judge})
target_compile_options(pure_code PUBLIC -O0 -D_GLIBCXX_ASSERTIONS ${sanitizers})
target_link_options(pure_code PUBLIC ${sanitizers})
target_link_libraries(pure_code PUBLIC library::fmt PRIVATE library::utf8)

set(sanitized ${tests})
list(FILTER sanitized INCLUDE REGEX "/(compare|decode|settings|description|inference|shrink)_test.cpp$")
add_executable(sanitized_tests ${sanitized})
target_link_libraries(sanitized_tests PRIVATE pure_code GTest::gtest_main)

# The laws about pages, with the reader of pages under sanitizers too. The rest is the judge's own build.
file(GLOB pages CONFIGURE_DEPENDS input/page_laws_test.cpp ${judge}/input/statement/*.cpp)
add_executable(page_tests ${pages})
target_compile_options(page_tests PRIVATE -O0 -D_GLIBCXX_ASSERTIONS ${sanitizers})
target_link_options(page_tests PRIVATE ${sanitizers})
target_link_libraries(page_tests PRIVATE input_values input_language core backend_${JUDGE_BACKEND} library::utf8
  GTest::gtest_main)

# The others need more of the judge, or search through thousands of inputs, so they take its own build.
list(REMOVE_ITEM tests ${sanitized} ${pages})
add_executable(unit_tests ${tests})
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE stress json_users solution statement statement_loops input_values input_language core
  backend_${JUDGE_BACKEND} GTest::gtest_main)

add_executable(small_judge core/small_judge.cpp)
target_link_libraries(small_judge PRIVATE core backend_${JUDGE_BACKEND})
set_target_properties(pure_code sanitized_tests page_tests unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(sanitized_tests page_tests unit_tests small_judge PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# One target, since make builds several that are named together one after another.
add_custom_target(test_programs DEPENDS sanitized_tests page_tests unit_tests small_judge judge_static)
