# wrong_answer/NAME.cpp becomes the program solutions/wrong_answer/NAME in the build directory.
# They are compiled as on Moodle.
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O0)
add_custom_target(solutions)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH verdict)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/solutions/${verdict}")
  add_dependencies(solutions ${name})
endforeach()
