// Why a submission may get no grade.
#pragma once

#include "grading/grader/cause.h"

namespace grading {

enum class EmptyGradeReason {
  kGraderError,
  kUnusableToolchain,
  kInvalidFiles,
  kMakefile,
  kNoCandidate,
  kUnsupportedLanguage,
  kTooManyCandidates,
  kNotReproduced,  // the control run passes fewer cases than Moodle recorded
  kMissingImport,
  kCompilerCrash,
  kOtherLabel,
  kZeroOnlyHere,
};

struct EmptyGrade {
  EmptyGradeReason reason;
  string subject = {};  // an error message, or the name of a file or an import; escaped
};

constexpr size_t kMaxCandidateCount = 8;

// The summary says what the instructor must do.
Cause describe_empty_grade(const EmptyGrade& empty_grade);

}  // namespace grading
