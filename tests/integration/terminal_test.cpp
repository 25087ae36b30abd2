// run-cases on programs that read their input in different ways. The expected verdicts on
// solutions/readers are those of Moodle VPL 4.4.2.
#include <map>

#include "support/fixtures.h"

namespace grading::test {
namespace {

// Returns the command for `file` in solutions/readers, such as "passes/banner.cpp".
Command make_reader_command(const string& file) {
  const size_t dot_offset = file.rfind('.');
  const string suffix = file.substr(dot_offset);
  if (suffix == ".cpp") return {get_build_path("solutions/readers/" + file.substr(0, dot_offset))};
  const std::map<string, string> interpreters = {
      {".py", "python3"}, {".js", "node"}, {".java", "java"}};
  require_installed(interpreters.at(suffix));
  return {interpreters.at(suffix), get_source_path("tests/solutions/readers/" + file)};
}

// Runs it under a locale with decimal commas, and with forced colours.
ProcessResult grade_reader(const string& file) {
  return run_command(concat_vectors<string>(
      {{"env", "LC_ALL=pt_BR.UTF-8", "LANG=pt_BR.UTF-8", "FORCE_COLOR=1",
        get_build_path("run-cases"), get_source_path("tests/solutions/readers/sum.cases"), "--"},
       make_reader_command(file)}));
}

void check_reader_passes(const string& file) {
  CHECK(grade_reader(file).output == "1 passed, 0 failed\n");
}

void check_reader_fails(const string& file, const string& message) {
  const ProcessResult result = grade_reader(file);
  CHECK(result.exit_code == 1);
  CHECK_CONTAINS(result.output, message);
}

string grade_on_cases(const string& cases, const Command& command) {
  const ScopedFile file(cases);
  return run_command(concat_vectors({{get_build_path("run-cases"), file.path, "--"}, command}))
      .output;
}

}  // namespace

TEST_CASE("run-cases: a C++ program may print a banner, or mix cin with scanf", "[terminal]") {
  check_reader_passes("passes/banner.cpp");
  check_reader_passes("passes/cin_then_scanf.cpp");
}

TEST_CASE("run-cases: Python may mix input() with the buffer, but cannot get the input's size",
          "[terminal]") {
  check_reader_passes("passes/input_then_buffer.py");
  check_reader_fails("fails/read_sized_by_fstat.py", "found 'total 0'");
}

TEST_CASE("run-cases: Node may read descriptor 0 and print numbers, but cannot read stdin.fd",
          "[terminal]") {
  check_reader_passes("passes/fd_zero.js");
  check_reader_passes("passes/prints_a_number.js");
  check_reader_fails("fails/stdin_fd.js", "error: Error: EAGAIN");
}

TEST_CASE("run-cases: Java reads decimal points under a locale with decimal commas", "[terminal]") {
  if (!run_command({"locale", "-a"}).output.contains("pt_BR"))
    SKIP_TEST("the locale pt_BR.UTF-8 is not installed");
  check_reader_passes("passes/Decimals.java");
}

TEST_CASE("run-cases: Java loses a line to a second Scanner", "[terminal]") {
  check_reader_fails("fails/TwoScanners.java", "java.util.NoSuchElementException");
}

TEST_CASE("run-cases: a prompt or an answer that races the last line passes", "[terminal]") {
  require_proc_file_system();
  const string script =
      GENERATE(as<string>{}, "read a; read b; sleep 0.02; printf Labels; read c; echo felt cork",
               "printf Result; read a; read b; echo felt; read c; echo cork");
  CHECK(grade_on_cases(repeat_text("case=a\ninput=1\n2\n3\noutput=felt cork\n", 5),
                       {"sh", "-c", script}) == "5 passed, 0 failed\n");
}

TEST_CASE("run-cases: a prompt of Node's event loop that races the last line passes",
          "[terminal]") {
  require_proc_file_system();
  require_installed("node");
  const string script = R"(process.stdin.on("data", (line) => {
    for (const start = Date.now(); Date.now() < start + 20;);
    process.stdout.write({1: "", 2: "Labels", 3: "felt"}[Number(line)]);
  }))";
  CHECK(grade_on_cases("case=a\ninput=1\n2\n3\noutput=felt\n", {"node", "-e", script}) ==
        "1 passed, 0 failed\n");
}

}  // namespace grading::test
