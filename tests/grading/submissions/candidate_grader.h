// Builds one candidate program of a submission, and runs it on every case.
#pragma once

#include <expected>

#include "grading/submissions/submission.h"
#include "grading/submissions/submission_grade.h"
#include "grading/toolchains/toolchain.h"

namespace grading {

// What is the same for every submission of a class.
struct GradingContext {
  vector<TestCase> cases;
  Paths libraries;
  std::map<Language, std::expected<Toolchain, Cause>> toolchains;  // or why one cannot be used
  bool uses_sandbox = true;
  Paths private_paths;    // for the sandbox
  string program_prefix;  // for the commands in reports
};

struct CandidateResult {
  SubmissionGrade grade;
  bool has_output = false;  // an empty stub or a helper module has none
  bool prints_other_edition_label = false;
};

// Works in a new directory beneath `temporary_directory`. Any failure of the grader itself gives
// Verdict::kJudgeError.
CandidateResult grade_candidate(const Submission& submission, const string& main_file,
                                const GradingContext& context, const fs::path& temporary_directory);

}  // namespace grading
