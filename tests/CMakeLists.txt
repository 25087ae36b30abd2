set(program_source "${PROJECT_SOURCE_DIR}/src/main.cpp")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
option(CMAKE_UNITY_BUILD "Compile shared headers once for several files" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options($<$<CONFIG:Release>:-O1>)  # -O3 would double the compile, for little gain

add_subdirectory(grading)
if(NOT BUILD_TESTING)
  return()
endif()

add_subdirectory(bench)

# CXX may be several words, such as "ccache g++".
separate_arguments(compiler_arguments NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
set(flagless_program "${PROJECT_BINARY_DIR}/lbp-knn-flagless")
if(NOT CMAKE_CXX_STANDARD_DEFAULT MATCHES "^(17|2.)$")
  set(standard_flag -std=c++17)
endif()
add_custom_command(OUTPUT "${flagless_program}"
  COMMAND "${CMAKE_CXX_COMPILER}" ${compiler_arguments} ${standard_flag}
          "${program_source}" -o "${flagless_program}"
  DEPENDS "${program_source}" VERBATIM)
add_custom_target(flagless ALL DEPENDS "${flagless_program}")

file(GENERATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/cases.cmake" CONTENT "
set(CASES_DIR [==[${PROJECT_SOURCE_DIR}/cases]==])
set(RUN_CASES [==[$<TARGET_FILE:run-cases>]==])
set(PROGRAM [==[$<TARGET_FILE:lbp-knn>]==])
set(FLAGLESS_PROGRAM [==[${flagless_program}]==])
include([==[${CMAKE_CURRENT_SOURCE_DIR}/integration/add_cases.cmake]==])
")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/cases.cmake")

find_package(Catch2 QUIET)
if(NOT TARGET Catch2::Catch2WithMain)
  add_test(NAME "Catch2 is missing: install it (Debian: catch2) or use tests/run"
           COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

add_executable(lbp-knn-acuracia "${program_source}")
set_target_properties(lbp-knn-acuracia PROPERTIES CXX_STANDARD 17)
target_compile_options(lbp-knn-acuracia PRIVATE -O0)  # as Moodle compiles it
target_compile_definitions(lbp-knn-acuracia PRIVATE ACCURACY_LABEL="Acuracia")

add_subdirectory(solutions)

include(Catch)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${support_sources})
target_link_libraries(test-support PUBLIC grading Catch2::Catch2WithMain)
target_compile_definitions(test-support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

# The tests start Python about a thousand times, and an empty virtualenv starts fastest. If it cannot
# be created, they use the python3 on PATH.
set(virtualenv "${PROJECT_BINARY_DIR}/virtualenv")
execute_process(COMMAND python3 -m venv --clear --without-pip "${virtualenv}" OUTPUT_QUIET ERROR_QUIET)

function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test-support)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  catch_discover_tests(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: "
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${virtualenv}/bin")
endfunction()

file(GLOB lbp_knn_tests CONFIGURE_DEPENDS unit/lbp_knn/*.cpp integration/lbp_knn_test.cpp)
add_test_program(lbp-knn-tests ${lbp_knn_tests})
target_compile_definitions(lbp-knn-tests PRIVATE
  COMPILER="${CMAKE_CXX_COMPILER}" COMPILER_ARGUMENTS="${CMAKE_CXX_COMPILER_ARG1}")
add_dependencies(lbp-knn-tests lbp-knn lbp-knn-acuracia flagless)

file(GLOB grading_tests CONFIGURE_DEPENDS unit/grading/*.cpp integration/*.cpp)
list(REMOVE_ITEM grading_tests ${lbp_knn_tests})
add_test_program(grading-tests ${grading_tests})
foreach(target test-support grading-tests)
  target_compile_options(${target} PRIVATE -O0)  # the library does the computing
endforeach()
add_dependencies(grading-tests lbp-knn run-cases make-cases grade-class solutions)
