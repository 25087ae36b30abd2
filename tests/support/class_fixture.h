// A small class on disk, for the tests of grade-class.
#pragma once

#include <map>

#include "grading/util/directories.h"
#include "support/fixtures.h"

namespace grading::test {

using FileContents = std::map<string, string>;  // by relative path

constexpr const char* kDoublingCases =
    "case=a\ninput=1\noutput=twice 2\ncase=b\ninput=2\noutput=twice 4\n"
    "case=c\ninput=3\noutput=twice 6\n";
constexpr const char* kCorrectPython = "print('twice', 2 * int(input()))\n";
constexpr const char* kSquaringPython = "print('twice', int(input()) ** 2)\n";  // passes case 2

// Returns the path of `file` in the dated directory of `student`.
string make_dated_path(const string& student, const string& file);

// Returns the path of `file` in Moodle's evaluation of that submission.
string make_evaluation_path(const string& student, const string& file = "execution.txt");

struct GradeClassOptions {
  vector<string> arguments = {};
  vector<string> variables = {};  // NAME=VALUE
  int expected_exit_code = 0;
  vector<string> operands = {"term.cases", "class"};
};

// Holds term.cases, the directory `class` with `files`, and the directory `tmp` as TMPDIR.
class ClassFixture {
 public:
  explicit ClassFixture(const FileContents& files, const string& cases = kDoublingCases);

  // `path` is relative to the fixture's root.
  [[nodiscard]] string get_path(const string& path) const;
  void add_file(const string& path, const string& contents) const;
  void add_script(const string& path, const string& shell_code) const;

  // The command runs in the fixture's root, with --no-sandbox if bubblewrap does not work.
  [[nodiscard]] Command make_command(const GradeClassOptions& options = {}) const;

  // Runs grade-class, checks that it leaves no temporary file, and returns the CSV rows. An empty
  // moodle_grade is left out, with its comma.
  vector<string> grade_class(const GradeClassOptions& options = {});

  string standard_error;  // of the last run

 private:
  TemporaryDirectory root_;
};

// Skips the test unless bubblewrap works.
void require_sandbox();

}  // namespace grading::test
