// Builds one candidate program of a submission, and runs it on every case.
#pragma once

#include <expected>

#include "grading/execution/sandbox.h"
#include "grading/submissions/submission.h"
#include "grading/submissions/submission_grade.h"
#include "grading/test_cases/case_file.h"
#include "grading/toolchains/toolchain.h"

namespace grading {

// What is the same for every submission of a class.
struct GradingContext {
  vector<TestCase> cases;
  vector<TestCase> control_cases;  // none unless a record of Moodle's can be repeated
  double max_grade = 0;
  Paths libraries;
  std::map<Language, std::expected<Toolchain, string>> toolchains;  // or why one cannot be used
  std::map<Language, Sandbox> sandboxes;                            // none with --no-sandbox
  string program_prefix;                                            // for the commands in reports

  [[nodiscard]] GradeScale get_scale() const { return {cases.size(), max_grade}; }
};

// What happened, whoever's fault it was.
struct CandidateResult {
  string file;
  size_t passed_count = 0;
  vector<size_t> failed_numbers = {};  // none if it was not run
  vector<Cause> causes = {};           // for the instructor
  vector<string> feedback = {};        // the causes in fixed text, for the student
  string report = {};
  optional<EmptyGrade> host_error = {};
  bool has_output = false;  // an empty stub or a helper module has none
  bool prints_other_edition_label = false;
};

// Returns the result of a program that was not run. The summary of `cause` must be fixed text.
CandidateResult make_unrun_result(const Cause& cause);

// Works in a new directory beneath `temporary_directory`. Throws on an error of the grader itself.
CandidateResult grade_candidate(const Submission& submission, const string& main_file,
                                const vector<TestCase>& cases, const GradingContext& context,
                                const fs::path& temporary_directory);

}  // namespace grading
