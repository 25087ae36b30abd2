#include "grading/submissions/host_errors.h"

#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("find_host_error: recognises a missing import and a compiler's crash", "[host_errors]") {
  const auto [output, reason] = GENERATE(table<string, string>(
      {{"ModuleNotFoundError: No module named 'cv2'", "imports cv2,"},
       {"ImportError: libGL.so.1: cannot open shared object file: No such", "imports libGL.so.1,"},
       {"Error: Cannot find module 'readline-sync'", "imports readline-sync,"},
       {"Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'mathjs' imported", "imports mathjs,"},
       {"a.cpp:1:10: fatal error: morph.hpp: No such file or directory", "imports morph.hpp,"},
       {"a.c:1:10: fatal error: 'png.h' file not found", "imports png.h,"},
       {"A.java:1: error: package javafx.util does not exist\nimport javafx.util.Pair;\n" +
            repeat_text("A.java:2: error: cannot find symbol\n", 1000),
        "imports javafx.util,"},
       {"Error in library(imager) : there is no package called ‘imager’", "imports imager,"},
       {"g++: fatal error: Killed signal terminated program cc1plus", "was killed"}}));
  CHECK_CONTAINS(
      find_host_error(output).transform(describe_empty_grade).value_or(Cause("none")).summary,
      reason);
}

TEST_CASE("find_host_error: leaves the student's own errors alone", "[host_errors]") {
  for (const char* output :
       {"ImportError: cannot import name 'sqr' from 'math'", "Error: Cannot find module './lbp'",
        "a.c:1:10: fatal error: ../term.cases: No such file or directory",
        "A.java:3: error: package system does not exist\n    system.out.println(1);",
        "A.java:1: error: package java.utils does not exist\nimport java.utils.*;",
        "OSError: [Errno 28] No space left on device"}) {
    CAPTURE(output);
    CHECK_FALSE(find_host_error(output).has_value());
  }
}

}  // namespace grading::test
