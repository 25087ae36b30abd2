// grade-class: Moodle's record as the control, on the exercise's own cases.
#include "grading/generator/case_generator.h"
#include "support/class_fixture.h"

namespace grading::test {
namespace {

void add_submission(const ClassFixture& fixture, const string& student, const FileContents& files,
                    int passed_count, const optional<string>& manual_grade = std::nullopt) {
  for (const auto& [name, contents] : files)
    fixture.add_file("class/" + make_dated_path(student, name), contents);
  const string grade = format_number("%5.2f", passed_count / 3.0);
  fixture.add_file("class/" + make_evaluation_path(student),
                   format_number(">| 30 tests run/%2d tests passed |\n", passed_count) +
                       "Grade :=>>" + grade + '\n');
  fixture.add_file("class/" + make_evaluation_path(student, "grade.txt"),
                   manual_grade.value_or(grade));
}

// Returns a program that looks up the output of each public case.
string make_fitted_program() {
  string source = "import sys\nOUTPUTS = {\n";
  for (const TestCase& test_case : read_project_cases("exercise"))
    source += "'''" + trim_whitespace(test_case.input) + "''': '''" +
              test_case.expected_outputs[0] + "''',\n";
  return source + "}\nprint(OUTPUTS.get(sys.stdin.read().strip(), ''))\n";
}

}  // namespace

TEST_CASE("grade-class: checks each grade against Moodle's record", "[grade_class]") {
  require_installed("python3");
  Random random(5);
  const string cases = generate_case_file(random, {});
  const string correct = read_file(get_source_path("tests/solutions/accepted/plain_python.py"));
  ClassFixture fixture({}, cases);
  add_submission(fixture, "Fitted 103 u", {{"a.py", make_fitted_program()}}, 30);
  add_submission(fixture, "Leftover 106 u",
                 {{"a.py", replace_all(correct, "] >= image", "] > image")},
                  {"plot.py", "import plotting_library"}},
                 26);
  add_submission(fixture, "Manual 101 u", {{"a.py", correct}}, 30, "0.00000");
  add_submission(fixture, "Missing 104 u", {{"a.py", "import ep07_04\n" + correct}}, 0);
  add_submission(fixture, "Notebook 105 u", {{"a.ipynb", "{}"}}, 0);
  add_submission(fixture, "Server 102 u",
                 {{"a.py", replace_all(correct, "lines = ",
                                       "metric != 'manhattan' or open('/etc/server')\nlines = ")}},
                 30);

  const vector<string> rows =
      fixture.grade_class({.arguments = {"--gradebook", "book.csv"}, .expected_exit_code = 2});
  REQUIRE(rows.size() == 6);
  CHECK_MATCHES(rows[0], "Fitted 103 u,a.py,0,30,0.00,.*recorded 30 of 30.*here passes 30\",10.00");
  CHECK_MATCHES(rows[1], "Leftover 106 u,a.py,26,30,8.67,.*,8.67");
  CHECK(rows[2] == "Manual 101 u,a.py,30,30,10.00,,0.00");
  CHECK_MATCHES(rows[3], "Missing 104 u,a.py,0,30,0.00,.*ep07_04.*,0.00");
  CHECK_MATCHES(rows[4], "Notebook 105 u,,0,30,0.00,.*,0.00");
  // 18 public cases and 14 of seed 5 are manhattan.
  CHECK_MATCHES(rows[5],
                "Server 102 u,a.py,,30,,.*here passes 12: crashed: FileNotFoundError.*"
                "Otherwise the grade is 5.33.*,10.00");
  CHECK(read_file(fixture.get_path("book.csv")) ==
        "userid,grade,feedback\n"
        "103,0.00,Passed 0 of 30 secret cases. Likely cause: the program prints no part of the "
        "expected output.\n"
        "106,8.67,\"Passed 26 of 30 secret cases. Likely cause: an adjacent pixel equal to the "
        "centre must give bit 1; use &gt;&#61; and not &gt;.\"\n"
        "104,0.00,Passed 0 of 30 secret cases. Likely cause: the program crashed.\n"
        "105,0.00,Passed 0 of 30 secret cases. Likely cause: no file is a program in a supported "
        "language.\n");
  CHECK_MATCHES(fixture.standard_error,
                "grade-class: Manual 101 u: left out .* manual grade\n"
                "grade-class: Server 102 u: not graded: .*left out of the gradebook.*\n");
}

}  // namespace grading::test
