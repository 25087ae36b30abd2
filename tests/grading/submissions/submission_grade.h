// The result of grading one submission.
#pragma once

#include "grading/grader/test_result.h"

namespace grading {

struct SubmissionGrade {
  Verdict verdict = Verdict::kAccepted;  // of the build, or of the first failed case
  string file;                           // the graded candidate
  size_t passed_count = 0;
  string note;  // one line; empty if accepted
  string report;
  vector<string> cause_summaries;

  [[nodiscard]] bool has_grade() const { return verdict != Verdict::kJudgeError; }
};

// Returns a grade with no passed case, whose note and report are `causes`.
SubmissionGrade make_grade(Verdict verdict, const vector<Cause>& causes);

// Returns an empty grade. `reason` says what the instructor must do.
SubmissionGrade make_judge_error(const Cause& reason);

// Returns the empty grade for an error of the grader itself.
SubmissionGrade make_grader_failure(const string& error_message);

// For passing a grade between processes.
string serialize_grade(const SubmissionGrade& grade);
SubmissionGrade deserialize_grade(const string& bytes);

}  // namespace grading
