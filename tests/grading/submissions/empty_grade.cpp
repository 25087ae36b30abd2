#include "grading/submissions/empty_grade.h"

namespace grading {

Cause describe_empty_grade(const EmptyGrade& empty_grade) {
  using enum EmptyGradeReason;
  const string manual_remedy = "; grade it on Moodle or by hand";
  const string& subject = empty_grade.subject;
  switch (empty_grade.reason) {
    case kGraderError:
      return {"the grader failed; remove the cause, and grade again", subject};
    case kUnusableToolchain:
    case kInvalidFiles:
      return {subject};
    case kMakefile:
      return {"Moodle would build it with its Makefile" + manual_remedy};
    case kNoCandidate:
      return {"it has no candidate program" + manual_remedy};
    case kUnsupportedLanguage:
      return {"Moodle may run a file in an unsupported language" + manual_remedy, subject};
    case kTooManyCandidates:
      return {"it has more than " + to_string(kMaxCandidateCount) +
              " candidate programs; delete those that are not the solution, and grade again"};
    case kNotReproduced:
      return {
          "this machine does not reproduce Moodle's result; remove the control run's cause, and "
          "grade again"};
    case kMissingImport:
      return {"it imports " + subject +
              ", which is missing; install it if the server has it. The course's morph.py and "
              "headers go at the top of the download"};
    case kCompilerCrash:
      return {"the compiler crashed or was killed; grade again, or set CC or CXX to another"};
    case kOtherLabel:
      return {"it prints the other edition's label; see 'Accept another label' in cases/README.md"};
    case kZeroOnlyHere:
      return {
          "it gets 0 here but not on Moodle; match the server's compiler (CC, CXX) and modules, "
          "but read it first, since a program fitted to Moodle's cases looks the same"};
  }
  std::unreachable();
}

}  // namespace grading
