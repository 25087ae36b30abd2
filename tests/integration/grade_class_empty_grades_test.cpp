// grade-class: a failure that may not be the student's gives an empty grade and status 2.
#include "support/class_fixture.h"

namespace grading::test {
namespace {

// Checks that `row` has an empty grade, and a note that contains `reason`.
void check_empty_grade(const string& row, const string& reason) {
  CHECK_THAT(row, Catch::Matchers::Matches("[^,]+,[^,]*,,[0-9]+,,\"?not graded: .*"));
  CHECK_CONTAINS(row, reason);
}

}  // namespace

TEST_CASE("grade-class: a missing or broken toolchain gives an empty grade", "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture({{"a.c", "int main() {}"}, {"b.cpp", "int main() {}"}, {"c.py", ""}});
  fixture.add_script("bin/python3", "echo no libpython; exit 1");
  const vector<string> rows = fixture.grade_class(
      {.variables = {"CC=gcc -nostdlib", "CXX=absent++", "PATH=bin:" + get_search_path()},
       .expected_exit_code = 2});
  REQUIRE(rows.size() == 3);
  check_empty_grade(rows[0], "a known-good C program fails here");
  CHECK_CONTAINS(rows[0], "undefined reference");
  CHECK(rows[1] == R"(b.cpp,b.cpp,,3,,"not graded: absent++ is missing; install a C++ compiler")");
  check_empty_grade(rows[2], "bin/python3 does not run; repair it, or change PATH: no libpython");
  CHECK_CONTAINS(fixture.standard_error, "install a C++ compiler");
}

TEST_CASE("grade-class: an import that is not installed gives an empty grade", "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture(
      {{"a.c", "#include <absent/library.h>"},
       {"b.py", "import absent_module"},
       {"c.py", "import morph"},
       {"d.py", "n = int(input())\nif n == 3: import absent\nprint('twice', 2 * n)"},
       {"e.py", "print(1"}});
  const vector<string> rows = fixture.grade_class({.expected_exit_code = 2});
  REQUIRE(rows.size() == 5);
  check_empty_grade(rows[0], "it imports absent/library.h, which is missing; install it");
  check_empty_grade(rows[1], "it imports absent_module,");
  check_empty_grade(rows[2], "morph.py and headers go at the top");
  check_empty_grade(rows[3], "it imports absent,");
  CHECK_CONTAINS(rows[3], "Otherwise the grade is 6.67");
  CHECK_THAT(rows[4], Catch::Matchers::Matches("e.py,e.py,0,3,0.00,.*SyntaxError.*at e.py:1.*"));
}

TEST_CASE("grade-class: a submission that it cannot build as Moodle would gets an empty grade",
          "[grade_class]") {
  require_installed("python3");
  FileContents files = {{make_dated_path("a", "a.go"), ""},
                        {make_dated_path("b", "a.PY"), kCorrectPython},
                        {make_dated_path("c", "a.py"), kCorrectPython},
                        {make_dated_path("c", "Makefile"), ""},
                        {make_dated_path("d", "a.py"), ""},
                        {make_dated_path("d", "a.rb"), ""},
                        {make_dated_path("e", "a.py"), kSquaringPython},
                        {"e/a.py", kCorrectPython},
                        {make_dated_path("g", "a.py"), kCorrectPython},
                        {make_dated_path("h", "a.py"), kCorrectPython},
                        {make_dated_path("h", "run.sh"), ""}};
  for (int index = 0; index < 9; ++index)
    files[make_dated_path("f", to_string(index) + ".py")] = "";
  ClassFixture fixture(files, "case=a\ninput=3\noutput=twice 6\n");
  fs::create_symlink(fixture.get_path("term.cases"),
                     fixture.get_path("class/" + make_dated_path("g", "data")));
  const vector<string> rows = fixture.grade_class({.expected_exit_code = 2});
  REQUIRE(rows.size() == 8);
  check_empty_grade(rows[0], "unsupported language; grade it on Moodle or by hand: a.go");
  check_empty_grade(rows[1], "no file is a program in a supported language: a.PY");
  check_empty_grade(rows[2], "with its Makefile");
  check_empty_grade(rows[3], "unsupported language; grade it on Moodle or by hand: a.rb");
  check_empty_grade(rows[4], "a.py lies beside the dated directories; move it into 2026-11-10");
  check_empty_grade(rows[5], "more than 8 candidate programs");
  check_empty_grade(rows[6], "data is a symbolic link");
  CHECK(rows[7] == "h,a.py,1,1,10.00,");
}

TEST_CASE("grade-class: a 0 is withheld only if Moodle recorded more for that submission",
          "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture({{make_dated_path("a", "a.py"), "print("},
                        {make_evaluation_path("a"), "Grade :=>>0\n\nGrade :=>> 8.67\r\n"},
                        {make_dated_path("b", "a.py"), "print("},
                        {make_evaluation_path("b"), "Grade :=>>0\n"},
                        {"b/2026-11-01-00-00-00.ceg/execution.txt", "Grade :=>>10\n"},
                        {make_dated_path("c", "a.py"), kSquaringPython},
                        {make_evaluation_path("c"), "Grade :=>>10\n"}});
  const vector<string> rows = fixture.grade_class({.expected_exit_code = 2});
  REQUIRE(rows.size() == 3);
  check_empty_grade(rows[0], "it gets 0 here but not on Moodle");
  CHECK_CONTAINS(rows[0], "SyntaxError");
  CHECK_CONTAINS(rows[1], "b,a.py,0,3,0.00,");
  CHECK_CONTAINS(rows[2], "c,a.py,1,3,3.33,");
}

TEST_CASE("grade-class: the other edition's label gives an empty grade, unless Moodle recorded 0",
          "[grade_class]") {
  require_installed("python3");
  const auto [expected_label, actual_label] =
      GENERATE(std::pair<string, string>("Accuracy", "Acuracia"),
               std::pair<string, string>("Acuracia", "Accuracy"));
  const string input =
      make_flat_spec({"a"}, /*k=*/1, {"a" + repeat_text(" 0.1", 10)}).format_input();
  const string program = "print('a\\n1\\n" + actual_label + ": 1.0000')";
  ClassFixture fixture({{make_dated_path("a", "a.py"), program},
                        {make_dated_path("b", "a.py"), program},
                        {make_evaluation_path("b"), "Grade :=>>0\n"}},
                       "case=a\ninput=" + input + "output=a\n1\n" + expected_label + ": 1.0000\n");
  const vector<string> rows = fixture.grade_class({.expected_exit_code = 2});
  check_empty_grade(rows.at(0), "Accept another label");
  CHECK_CONTAINS(rows.at(1), "b,a.py,0,1,0.00,");
}

TEST_CASE("make_temporary_file: uses TMPDIR", "[grade_class]") {
  require_proc_file_system();
  const ClassFixture fixture({}, "case=a\noutput=x\n");
  CHECK_CONTAINS(
      run_command({"env", "TMPDIR=" + fixture.get_path("tmp"), get_build_path("run-cases"),
                   "--exact", fixture.get_path("term.cases"), "--", "readlink", "/proc/self/fd/0"})
          .output,
      "found '" + fixture.get_path("tmp/"));
}

TEST_CASE("grade-class --no-sandbox: no submission stops the others from being graded",
          "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture({{"a.py", "import os\nos.kill(os.getppid(), 9)"},
                        {"b.py", "while True: print('more')"},
                        {"c.py", "import os\nos.kill(0, 9)"},
                        {"d.py", kCorrectPython}});
  const vector<string> rows =
      fixture.grade_class({.arguments = {"--no-sandbox"}, .expected_exit_code = 2});
  REQUIRE(rows.size() == 4);
  check_empty_grade(rows[0], "the grading process was killed");
  CHECK_CONTAINS(rows[1], "0.00,stopped: printed more than 256 KiB");
  CHECK_CONTAINS(rows[2], "0.00,crashed: ");
  CHECK(rows[3] == "d.py,d.py,3,3,10.00,");
}

}  // namespace grading::test
