#include "grading/grader/runtime_error.h"

#include "support/fixtures.h"

namespace grading::test {
namespace {

void check_runtime_error(const string& output, const string& message, const string& location) {
  const RuntimeError error = parse_runtime_error(split_lines(output));
  CHECK(error.message.value_or("none") == message);
  CHECK(error.location.value_or("none") == location);
}

}  // namespace

TEST_CASE("parse_runtime_error: finds Python's innermost frame outside libraries",
          "[runtime_error]") {
  check_runtime_error(R"(Traceback (most recent call last):
  File "/exam/./a.py", line 9, in <module>
  File "/exam/my lbp.py", line 3, in read
    raise ValueError(x[k])
  File "/exam/morph.py", line 70, in readImg
  File "/usr/lib/python3/dist-packages/numpy/core.py", line 5, in array
  File "/usr/lib/python3.11/json/decoder.py", line 355, in raw_decode
  File "<frozen os>", line 1, in getenv
KeyError: 'grão')",
                      "KeyError: 'grão'", "my lbp.py:3");
  check_runtime_error("  File \"a.py\", line 2\n    print(1\n         ^\nSyntaxError: invalid",
                      "SyntaxError: invalid", "a.py:2");
}

TEST_CASE("parse_runtime_error: finds Node's innermost frame outside libraries",
          "[runtime_error]") {
  check_runtime_error(R"(/a.js:1
throw new Error(x.y);
^

TypeError: Cannot read properties of undefined
    at Object.<anonymous> (/a.js:1:19)

Node.js v26.0.0)",
                      "TypeError: Cannot read properties of undefined", "a.js:1");
  check_runtime_error(R"(node:fs:441
Error: ENOENT
    at Object.readFileSync (node:fs:441:20)
    at load (/lib/node_modules/reader/index.js:8:1)
    at read (/exam/a (1).js:4:7)
    at /exam/b.js:9:1)",
                      "Error: ENOENT", "a (1).js:4");
  check_runtime_error("file:///exam/a.mjs:7\nlet 1;\nSyntaxError: Unexpected number",
                      "SyntaxError: Unexpected number", "a.mjs:7");
}

TEST_CASE("parse_runtime_error: finds Java's innermost frame outside the JDK", "[runtime_error]") {
  const string error = R"(Exception in thread "main" java.lang.NumberFormatException: "x")";
  const string trace = error +
                       "\n\tat java.base/java.lang.Integer.parseInt(Integer.java:668)"
                       "\n\tat ep.Main.read(Main.java:12)\n\tat ep.Main.main(Main.java:30)\n";
  check_runtime_error(trace, error, "Main.java:12");
  check_runtime_error(trace + "Caused by: java.io.IOException: closed\n\tat Io.read(Io.java:5)",
                      "Caused by: java.io.IOException: closed", "Io.java:5");
  check_runtime_error("src/A.java:3: error: ';' expected\n1 error\nerror: compilation failed",
                      "';' expected", "A.java:3");
}

TEST_CASE("parse_runtime_error: keeps the text of a C++ exception or assertion",
          "[runtime_error]") {
  check_runtime_error(
      "terminate called after throwing an instance of 'std::invalid_argument'\n  what():  stoi",
      "terminate called after throwing an instance of 'std::invalid_argument' what():  stoi",
      "none");
  check_runtime_error("/usr/include/c++/16/bits/stl_vector.h:1263: " +
                          repeat_text("std::vector<_Tp, _Alloc> ", 40) +
                          "operator[]: Assertion '__n < this->size()' failed.",
                      "Assertion '__n < this->size()' failed.", "none");
  check_runtime_error("a.out: ./a.cpp:12: int main(): Assertion `k > 0' failed.",
                      "Assertion `k > 0' failed.", "a.cpp:12");
}

TEST_CASE("parse_runtime_error: finds a sanitizer's innermost frame outside libraries",
          "[runtime_error]") {
  const string trace = R"(==7==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000007
    #0 nptl/pthread_kill.c:44 in /lib/libc.so.6
    #1 /build/compiler-rt/lib/asan/format.inc:342:3 in /exam/a.out
    #2 /usr/include/c++/16/bits/stl_vector.h:1263 in /exam/a.out
    #3 ../drafts/my lbp.cpp:12:5 in /exam/a.out
    #4 /exam/a.cpp:30 in /exam/a.out
SUMMARY: AddressSanitizer: )";
  check_runtime_error(trace + "SEGV nptl/pthread_kill.c:44", "AddressSanitizer: SEGV",
                      "my lbp.cpp:12");
  check_runtime_error("terminate called after throwing\n" + trace + "ABRT",
                      "terminate called after throwing", "my lbp.cpp:12");
  check_runtime_error("a.c:9:14: runtime error: index 10 out of bounds for type 'int [10]'",
                      "runtime error: index 10 out of bounds for type 'int [10]'", "a.c:9");
}

}  // namespace grading::test
