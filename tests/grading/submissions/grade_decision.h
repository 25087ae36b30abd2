// Decides whether a submission's result stands, with Moodle's record as the control.
#pragma once

#include <functional>

#include "grading/submissions/candidate_grader.h"

namespace grading {

using CandidateResults = vector<CandidateResult>;

// Returns the result that passed most cases, or one of 0 if `submission` has no candidate.
CandidateResult find_best_result(const Submission& submission, const CandidateResults& results);

struct GradeDecision {
  optional<EmptyGrade> empty_grade = {};   // nullopt if the best result stands
  optional<CandidateResult> control = {};  // the best of the control run, if one was needed
};

// `results` are on `context.cases`. `run_control` returns those on `context.control_cases`.
GradeDecision decide_grade(const Submission& submission, const CandidateResults& results,
                           const GradingContext& context,
                           const std::function<CandidateResults()>& run_control);

}  // namespace grading
