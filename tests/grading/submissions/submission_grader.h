// Grades one submission by its best candidate, or withholds a grade that may not be the student's.
#pragma once

#include "grading/submissions/candidate_grader.h"

namespace grading {

constexpr size_t kMaxCandidateCount = 8;

SubmissionGrade grade_submission(const Submission& submission, const GradingContext& context,
                                 const fs::path& temporary_directory);

}  // namespace grading
