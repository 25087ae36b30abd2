// Grades many submissions in parallel.
#pragma once

#include <functional>

#include "grading/submissions/candidate_grader.h"

namespace grading {

// Fills `context.toolchains` for the languages of `submissions`. A toolchain is usable only if a
// known-good program, graded as a submission, passes.
void prepare_toolchains(const vector<Submission>& submissions, GradingContext& context);

// Calls `handle_grade` for each of `submissions`, in order.
void grade_submissions(const vector<Submission>& submissions, const GradingContext& context,
                       const std::function<void(const Submission& submission,
                                                const SubmissionGrade& grade)>& handle_grade,
                       const std::function<void(size_t finished_count)>& report_progress);

}  // namespace grading
