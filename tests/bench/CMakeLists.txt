# The peers get the flags that suit them best, whatever the build type.
add_executable(textbook EXCLUDE_FROM_ALL peers/textbook.cpp)
target_compile_options(textbook PRIVATE -O2)
set(peers $<TARGET_FILE:textbook>)

find_path(NANOFLANN_DIR nanoflann.hpp)
if(NANOFLANN_DIR)
  add_executable(kdtree EXCLUDE_FROM_ALL peers/kdtree.cpp)
  target_include_directories(kdtree SYSTEM PRIVATE "${NANOFLANN_DIR}")
  target_compile_options(kdtree PRIVATE -O3 -march=native)
  list(PREPEND peers $<TARGET_FILE:kdtree>)
endif()

add_executable(bench EXCLUDE_FROM_ALL bench.cpp workloads.cpp
  ../support/run_command.cpp ../support/texture_mosaic.cpp)
target_link_libraries(bench PRIVATE grading)
add_custom_target(benchmark COMMAND bench $<TARGET_FILE:lbp-knn> ${peers} USES_TERMINAL VERBATIM)
