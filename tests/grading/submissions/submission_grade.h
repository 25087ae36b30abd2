// The result of grading one submission.
#pragma once

#include "grading/submissions/empty_grade.h"

namespace grading {

struct SubmissionGrade {
  optional<EmptyGradeReason> empty_reason = {};
  string file = {};  // the graded candidate
  size_t passed_count = 0;
  string note = {};      // one line, for the instructor; empty if every case passed
  string feedback = {};  // one line of fixed text, for the student
  string report = {};
  vector<string> cause_summaries = {};
};

struct GradeScale {
  size_t case_count;
  double max_grade;
};

// Returns the grade for `passed_count`, with two decimals.
string format_grade(size_t passed_count, const GradeScale& scale);

// Returns a grade whose note and report describe `empty_grade`.
SubmissionGrade make_empty_grade(const EmptyGrade& empty_grade);

// For passing a grade between processes.
string serialize_grade(const SubmissionGrade& grade);
SubmissionGrade deserialize_grade(const string& bytes);

}  // namespace grading
