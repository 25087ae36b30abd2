// grade-class: the submissions that it finds, its options and its outputs.
#include "grading/execution/executor.h"
#include "support/class_fixture.h"

namespace grading::test {

TEST_CASE("grade-class: grades each student's latest submission, in order of name",
          "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture(
      {{"Report.txt", ""},
       {"B 2/2026-11-09-23-00-00/a.py", kSquaringPython},
       {make_dated_path("B 2", "morph.py"), "def twice(n: int) -> int: return 2 * n"},
       {make_dated_path("B 2", "z.py"),
        "import morph\nopen('z.py', 'a')\nopen('new', 'w')\n"
        "print('twice', morph.twice(int(input())))"},
       {make_evaluation_path("B 2"), ""},
       {make_dated_path(". A 1", "a.py"), kSquaringPython},
       {"C 3/late.py", kCorrectPython},
       {"loose.py", kCorrectPython}});
  CHECK(fixture.grade_class() ==
        vector<string>{
            R"(. A 1,a.py,1,3,3.33,"wrong output, with no known cause. Failed cases 1, 3")",
            "B 2,z.py,3,3,10.00,", "C 3,late.py,3,3,10.00,"});
  CHECK_CONTAINS(fixture.standard_error, "skipped, as it is no submission: loose.py\n");
  CHECK_FALSE(fixture.standard_error.contains("Report.txt"));
  CHECK_FALSE(fs::exists(fixture.get_path("class/" + make_dated_path("B 2", "new"))));
}

TEST_CASE("grade-class: in a directory of single files, each gets morph.py and no other file",
          "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture({{"morph.py", "FACTOR = 2"},
                        {".DS_Store", ""},
                        {"-c.py", "import morph\nprint('twice', morph.FACTOR * int(input()))"},
                        {"a.py", kCorrectPython},
                        {"b.py", "exec(open('a.py').read())"}});
  CHECK(fixture.grade_class() ==
        vector<string>{"'-c.py,'-c.py,3,3,10.00,", "a.py,a.py,3,3,10.00,",
                       "b.py,b.py,0,3,0.00,crashed: FileNotFoundError: [Errno 2] No such file or "
                       "directory: 'a.py' (at b.py:1). Failed cases 1-3"});
}

TEST_CASE("grade-class: its own outputs inside the directory never become students",
          "[grade_class]") {
  require_installed("python3");
  const bool is_download = GENERATE(true, false);
  ClassFixture fixture({{is_download ? make_dated_path("a.py", "a.py") : "a.py", kCorrectPython},
                        {"marks.csv", "student,file\n"}});
  // Each run sees the outputs of those before it.
  for (const char* reports : {"class/reports", "class", "class/feedback"})
    CHECK(fixture.grade_class({{"--reports", reports, "--gradebook", "class/gradebook"}}) ==
          vector<string>{"a.py,a.py,3,3,10.00,"});
}

TEST_CASE("grade-class: counts each shared cause, and writes each report", "[grade_class]") {
  const string source =
      read_file(get_source_path("tests/solutions/wrong_answer/strict_comparison.cpp"));
  ClassFixture fixture({{"a b.cpp", source}, {"a_b.cpp", replace_all(source, "Accuracy", "Score")}},
                       read_file(get_source_path("cases/exercise.cases")));
  const string cause = "an adjacent pixel equal to the centre must give bit 1; use >= and not >";
  CHECK_CONTAINS(fixture.grade_class({{"--reports", "reports"}}).at(0),
                 cause + ". Failed cases 1, ");
  CHECK(fixture.standard_error ==
        "Most frequent causes, with the number of students:\n    2  " + cause + '\n');
  CHECK_CONTAINS(read_file(fixture.get_path("reports/a_b_cpp.txt")), "Likely cause: " + cause);
  CHECK_CONTAINS(read_file(fixture.get_path("reports/a_b_cpp-2.txt")), "0 passed, 30 failed\n");
}

TEST_CASE("grade-class --student: grades the matching students, with morph.py and the same report",
          "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture(
      {{"morph.py", ""},
       {make_dated_path("a b", "a.go"), ""},
       {make_dated_path("a_b", "a.py"), string("import morph\n") + kCorrectPython}});
  CHECK(fixture.grade_class({{"--student", "_b", "--reports", "reports"}}) ==
        vector<string>{"a_b,a.py,3,3,10.00,"});
  CHECK(list_directory(fixture.get_path("reports")) ==
        Paths{fixture.get_path("reports/a_b-2.txt")});
  CHECK(fixture.grade_class({.arguments = {"--student", "c"}, .expected_exit_code = 2}).empty());
  CHECK(fixture.standard_error == "grade-class: no student's name contains 'c'\n");
}

TEST_CASE("grade-class: rejects an invalid option before it grades or overwrites anything",
          "[grade_class]") {
  ClassFixture fixture(FileContents{{"a.py", kCorrectPython}});
  const auto check_rejected = [&](const vector<string>& arguments, const string& message) {
    CHECK(fixture.grade_class({.arguments = arguments, .expected_exit_code = 2}).empty());
    CHECK_CONTAINS(get_first_line(fixture.standard_error), message);
  };
  check_rejected({"--max-grade", "0"}, "--max-grade must be a number above 0");
  check_rejected({"--student"}, "--student requires a value");
  check_rejected({"--gradebook", "absent/book.csv"}, "cannot write absent/book.csv");
  check_rejected({"--gradebook", "./term.cases"}, "--gradebook must differ from the case file");
  CHECK(read_file(fixture.get_path("term.cases")) == kDoublingCases);
}

TEST_CASE("grade-class: shows progress on a terminal, and warns about grade reduction=",
          "[grade_class]") {
  require_installed("python3");
  const ClassFixture fixture(FileContents{{"a.py", kCorrectPython}},
                             kDoublingCases + string("grade reduction=50%\n"));
  const string output =
      execute_on_terminal(fixture.make_command(), "", {{.timeout_seconds = 60}}).process.output;
  CHECK_CONTAINS(output, "0 of 1 students graded");
  CHECK_CONTAINS(output, "grade reduction= is not applied");
  CHECK_CONTAINS(output, "\ra.py,a.py,3,3,10.00,,\n");
}

TEST_CASE("grade-class: an unusable directory or case file gets one line and status 2",
          "[grade_class]") {
  const auto check_rejected = [](ClassFixture fixture, const string& message) {
    CHECK(fixture.grade_class({.expected_exit_code = 2}).empty());
    CHECK(split_lines(fixture.standard_error).size() == 1);
    CHECK_CONTAINS(fixture.standard_error, message);
  };
  const FileContents files = {{"a.py", kCorrectPython}};
  check_rejected(ClassFixture({}), "has no submissions");
  check_rejected(ClassFixture({{"Report.txt", ""}, {"morph.py", ""}, {"a/b.py", ""}}),
                 "has no submissions");
  check_rejected(ClassFixture(FileContents{{make_dated_path(".", "a.py"), ""}}), "--student");
  check_rejected(ClassFixture(files, "nothing"), "no line starts with case=");
  check_rejected(ClassFixture(files, kDoublingCases + string("fail message=hidden\n")),
                 "line 10: Moodle would parse");
  const string cases = read_file(get_source_path("cases/exercise.cases"));
  check_rejected(ClassFixture(files, cases.substr(0, cases.size() - 30)), "case 30");
}

}  // namespace grading::test
