# Read by ctest each time it starts, so a new .cases file needs no reconfiguring.
# discover_tests() would do, but one unreadable file would then stop all of ctest.
# Expects CASES_DIR, RUN_CASES, PROGRAM and FLAGLESS_PROGRAM.

file(GLOB files "${CASES_DIR}/*.cases")
if(NOT files)
  add_test("cases: there are .cases files" "${RUN_CASES}")
endif()

foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  # This one also fails on a file whose cases cannot be listed.
  add_test("${name}, built with no flags"
           "${RUN_CASES}" --exact "${file}" -- "${FLAGLESS_PROGRAM}")

  # Names are cut out one by one, since a CMake list would mangle semicolons and brackets.
  execute_process(COMMAND "${RUN_CASES}" --list "${file}" OUTPUT_VARIABLE names ERROR_QUIET)
  set(number 1)
  while(names MATCHES "^([^\n]*)\n(.*)$")
    set(names "${CMAKE_MATCH_2}")
    add_test("${name} ${number}: ${CMAKE_MATCH_1}"
             "${RUN_CASES}" --exact --only ${number} "${file}" -- "${PROGRAM}")
    math(EXPR number "${number} + 1")
  endwhile()
endforeach()
