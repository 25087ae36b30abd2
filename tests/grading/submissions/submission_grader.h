// Runs a submission's candidates, and words the grade that decide_grade() gives it.
#pragma once

#include "grading/submissions/candidate_grader.h"

namespace grading {

// Throws on an error of the grader itself.
SubmissionGrade grade_submission(const Submission& submission, const GradingContext& context,
                                 const fs::path& temporary_directory);

}  // namespace grading
