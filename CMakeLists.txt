cmake_minimum_required(VERSION 4.4)
project(lbp-knn VERSION 0.6.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # scanning would disable the unity build of tests/
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_executable(lbp-knn src/main.cpp)
set_target_properties(lbp-knn PROPERTIES CXX_STANDARD 17)  # Moodle's g++ may be as old as 11
# Loading the shared C++ library takes nearly half of a run on the course's inputs.
include(CheckLinkerFlag)
set(CMAKE_REQUIRED_QUIET ON)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HAS_STATIC_CXX_LIBRARY)
if(HAS_STATIC_CXX_LIBRARY)
  set(static_library_options -static-libstdc++ -static-libgcc)
endif()
target_link_options(lbp-knn PRIVATE ${static_library_options})
install(TARGETS lbp-knn)
install(FILES cases/exercise.cases DESTINATION share/lbp-knn)

option(BUILD_TESTING "Build the tests; the grading tools are built either way" ON)

if(cxx_std_23 IN_LIST CMAKE_CXX_COMPILE_FEATURES)
  set(CMAKE_CXX_STANDARD 23)
  try_compile(CAN_BUILD_GRADING_TOOLS SOURCE_FROM_CONTENT requirements.cpp [[
    #include <sys/wait.h>
    #include <version>
    static_assert(__cpp_lib_containers_ranges && __cpp_lib_format_ranges);
    __extension__ using Int128 = __int128;
    int main() {}]] NO_CACHE)
endif()
if(CAN_BUILD_GRADING_TOOLS)
  enable_testing()
  add_subdirectory(tests)
else()
  message(STATUS "Building lbp-knn alone: the grading tools and the tests need "
                 "GCC 16, for C++23, on a 64-bit POSIX system")
endif()
