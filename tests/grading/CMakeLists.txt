# The library `grading` holds every source here except the three programs' own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
add_library(grading STATIC)
target_include_directories(grading PUBLIC ..)
# Without contraction, every processor generates the same cases.
target_compile_options(grading PUBLIC -ffp-contract=off)

foreach(program run-cases make-cases grade-class)
  string(REPLACE - _ stem ${program})
  add_executable(${program} cli/${stem}.cpp)
  target_link_libraries(${program} PRIVATE grading)
  install(TARGETS ${program} OPTIONAL)
  list(REMOVE_ITEM sources cli/${stem}.cpp)
endforeach()
# It is also the sandbox's first process, and the sandbox may lack its compiler's libraries.
target_link_options(grade-class PRIVATE ${static_library_options})
target_sources(grading PRIVATE ${sources})

# One translation unit for each group of layers: the standard headers dominate the compile time.
function(set_unity_group name)
  list(JOIN ARGN "|" directories)
  list(FILTER sources INCLUDE REGEX "^(${directories})/")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()
set_target_properties(grading PROPERTIES UNITY_BUILD_MODE GROUP)
set_unity_group(mutation reference mutation)
set_unity_group(analysis diagnosis validation generator)
set_unity_group(execution util test_cases execution)
set_unity_group(submissions grader report toolchains submissions cli)
