# The pure code and its tests, always under sanitizers. Unoptimised, they are quick to build and still quick to run.
find_package(GTest REQUIRED)

set(judge ${PROJECT_SOURCE_DIR}/judge)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

file(GLOB pure CONFIGURE_DEPENDS ${judge}/input/*.cpp ${judge}/input/shapes/*.cpp ${judge}/support/*.cpp)
list(FILTER pure EXCLUDE REGEX "/embedded.cpp$")
add_library(pure_code OBJECT ${pure} ${judge}/grade/compare.cpp ${judge}/grade/unordered.cpp
  ${judge}/settings/paths.cpp ${judge}/settings/settings.cpp)
target_include_directories(pure_code PUBLIC ${judge})
target_compile_options(pure_code PUBLIC -O0 -D_GLIBCXX_ASSERTIONS ${sanitizers})
target_link_options(pure_code PUBLIC ${sanitizers})
target_link_libraries(pure_code PUBLIC fmt_code PRIVATE library::utf8)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests ${tests})
target_link_libraries(unit_tests PRIVATE pure_code GTest::gtest_main)
set_target_properties(pure_code unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# These search through thousands of inputs, so they take the judge's own optimised code.
add_executable(search_tests shapes.cpp reach.cpp ${judge}/stress/shrinker.cpp)
set_target_properties(search_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(search_tests PRIVATE input core backend_${JUDGE_BACKEND} GTest::gtest_main)

add_executable(small_judge small_judge.cpp)
target_link_libraries(small_judge PRIVATE core backend_${JUDGE_BACKEND})
set_target_properties(unit_tests search_tests small_judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
