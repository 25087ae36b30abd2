// Grades many submissions in parallel.
#pragma once

#include <functional>

#include "grading/submissions/submission_grader.h"

namespace grading {

// Fills `context.toolchains` for the languages of `submissions`, and `context.sandboxes` unless
// `private_paths` is nullopt. A toolchain is usable only if a known-good program passes.
void prepare_toolchains(const vector<Submission>& submissions, const optional<Paths>& private_paths,
                        GradingContext& context);

// Calls `handle_grade` for each of `submissions`, in order.
void grade_submissions(const vector<Submission>& submissions, const GradingContext& context,
                       const std::function<void(const Submission& submission,
                                                const SubmissionGrade& grade)>& handle_grade,
                       const std::function<void(size_t finished_count)>& report_progress);

}  // namespace grading
