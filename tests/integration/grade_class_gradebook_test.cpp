// grade-class --gradebook: its rows, and the files and grades that it must not destroy.
#include <csignal>

#include "support/class_fixture.h"
#include "support/interruption.h"

namespace grading::test {
namespace {

constexpr const char* kPreviousGradebook =
    "userid,grade,feedback\n1,5.00,old\n2,6.00,\"a, \"\"b\"\"\"\n";
constexpr const char* kFullFeedback = "Passed 3 of 3 secret cases.";

// Two students, with the user ids 1 and 2, and a gradebook from an earlier run.
struct GradebookFixture : ClassFixture {
  GradebookFixture()
      : ClassFixture({{make_dated_path("A 1 a", "a.py"), kCorrectPython},
                      {make_dated_path("B 2 b", "a.py"), kCorrectPython}}) {
    require_installed("python3");
    add_file("book.csv", kPreviousGradebook);
  }

  // Returns the gradebook after a run with `options`.
  string write_gradebook(GradeClassOptions options) {
    options.arguments.append_range(Command{"--gradebook", "book.csv"});
    grade_class(options);
    return read_file(get_path("book.csv"));
  }
};

}  // namespace

TEST_CASE("grade-class --gradebook: writes each user with a grade, and names the other rows",
          "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture({{make_dated_path("Lima Ana 2 17 11202301", "a.py"), kCorrectPython},
                        {make_dated_path("Reis Bia 18 b_reis", "a.py"), "raise KeyError(input())"},
                        {make_dated_path("Sousa Caio 19 caio", "a.go"), ""},
                        {make_dated_path("Team 5 Group 20", "a.py"), kCorrectPython},
                        {make_dated_path("Vaz Davi 21 davi", "a.py"), kSquaringPython},
                        {"Vaz Davi late 21 davi/a.py", kCorrectPython}});
  fixture.add_file("book.csv", kPreviousGradebook);
  const vector<string> rows = fixture.grade_class(
      {.arguments = {"--gradebook", "book.csv", "--max-grade", "100"}, .expected_exit_code = 2});
  CHECK(read_file(fixture.get_path("book.csv")) ==
        "userid,grade,feedback\n17,100.00,Passed 3 of 3 secret cases.\n"
        "18,0.00,Passed 0 of 3 secret cases. Likely cause: the program crashed.\n");
  CHECK(rows.at(0) == "Lima Ana 2 17 11202301,a.py,3,3,100.00,");
  CHECK_MATCHES(fixture.standard_error,
                ".*Caio 19 caio: not graded: .*; left out of the gradebook: the grade is empty\n"
                ".*Team 5 Group 20: left out of the gradebook: the name does not end.*\n"
                ".*Vaz Davi 21 davi: left out of the gradebook: another directory.*\n"
                ".*Vaz Davi late 21 davi: left out of the gradebook: another directory.*\n"
                ".*user 1: left out of the gradebook: .* had 5.00.\n.*user 2: .*\n");
}

TEST_CASE_METHOD(GradebookFixture, "grade-class --student: updates one row of the gradebook",
                 "[grade_class]") {
  const string header_and_row = "userid,grade,feedback\n1,10.00," + string(kFullFeedback) + '\n';
  SECTION("and keeps the others, the file's permissions and a link to it") {
    fs::rename(get_path("book.csv"), get_path("target.csv"));
    fs::create_symlink("target.csv", get_path("book.csv"));
    fs::permissions(get_path("target.csv"), fs::perms::owner_all);
    CHECK(write_gradebook({{"--student", "A 1"}}) == header_and_row + "2,6.00,\"a, \"\"b\"\"\"\n");
    CHECK(fs::is_symlink(get_path("book.csv")));
    CHECK(fs::status(get_path("target.csv")).permissions() == fs::perms::owner_all);
  }
  SECTION("that 0.5.0 wrote") {
    add_file("class/" + make_dated_path("A 12 c", "a.py"), kCorrectPython);  // is not selected
    add_file("book.csv", "userid,grade\n1,5.00\n2,6.00\n");
    CHECK(write_gradebook({{"--student", "A 1"}}) == header_and_row + "2,6.00,\n");
  }
  SECTION("and removes a kept row that would overwrite a manual grade") {
    add_file("class/" + make_evaluation_path("B 2 b", "grade.txt"), "0.00000");
    CHECK(write_gradebook({{"--student", "A 1"}}) == header_and_row);
    CHECK_MATCHES(standard_error, ".*B 2 b: left out .* manual grade .*had 6.00.\n");
  }
}

TEST_CASE_METHOD(GradebookFixture, "grade-class: a failed run keeps the gradebook's grades",
                 "[grade_class]") {
  SECTION("if the toolchain is broken") {
    add_script("bin/python3", "exit 1");
    CHECK(write_gradebook({.variables = {"PATH=bin:" + get_search_path()},
                           .expected_exit_code = 2}) == kPreviousGradebook);
    CHECK_CONTAINS(standard_error, "the gradebook keeps the previous grade of 6.00\n");
  }
  SECTION("if a report cannot be written") {
    fs::create_directories(get_path("reports/B_2_b.txt"));
    CHECK(write_gradebook({.arguments = {"--reports", "reports"}, .expected_exit_code = 2}) ==
          kPreviousGradebook);
    CHECK_FALSE(fs::exists(get_path("reports/A_1_a.txt")));
  }
  SECTION("after Ctrl-C") {
    add_file("class/" + make_dated_path("B 2 b", "a.py"),
             "import os\nos.execvp('sleep', ['sleep', '" + get_sleep_marker() + "'])");
    interrupt_command(make_command({{"--gradebook", "book.csv"}}), SIGINT, /*process_count=*/1);
    CHECK(read_file(get_path("book.csv")) == kPreviousGradebook);
  }
}

TEST_CASE_METHOD(GradebookFixture, "grade-class --gradebook: replaces no other kind of file",
                 "[grade_class]") {
  for (const char* contents : {kDoublingCases, "student,file\na,b\n", "userid,grade,email\n1,2,a\n",
                               "userid,grade\ntotal,7\n"}) {
    add_file("book.csv", contents);
    CHECK(write_gradebook({.expected_exit_code = 2}) == contents);
    CHECK_CONTAINS(standard_error, "book.csv is not a gradebook");
  }
}

TEST_CASE_METHOD(GradebookFixture, "grade-class --gradebook: needs --max-grade if it is not 10",
                 "[grade_class]") {
  add_file("class/" + make_evaluation_path("B 2 b"),
           ">| 30 tests run/26 tests passed |\nGrade :=>>86.67\n");
  CHECK(write_gradebook({.arguments = {"--student", "A 1"}, .expected_exit_code = 2}) ==
        kPreviousGradebook);
  CHECK_CONTAINS(standard_error, "--max-grade 100\n");
  CHECK_CONTAINS(write_gradebook({{"--student", "A 1", "--max-grade", "100"}}), "\n1,100.00,");
  CHECK(standard_error.empty());
  CHECK_CONTAINS(write_gradebook({{"--student", "A 1", "--max-grade", "10"}}), "\n1,10.00,");
  CHECK_CONTAINS(standard_error, "--max-grade 100\n");
}

}  // namespace grading::test
