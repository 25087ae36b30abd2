// The result of running a program on one test case.
#pragma once

#include "grading/grader/cause.h"
#include "grading/test_cases/case_file.h"

namespace grading {

enum class Verdict {
  kAccepted,
  kWrongAnswer,
  kRuntimeError,
  kTimeLimitExceeded,
  kMemoryLimitExceeded,
  kOutputLimitExceeded,
  kCompileError,  // applies to a submission, and not to one test case
  kJudgeError,    // likewise; the grader failed, so the submission gets no grade
};

struct TestResult {
  TestCase test_case;
  Verdict verdict = Verdict::kAccepted;
  vector<string> messages = {};             // one line each; empty if accepted
  string actual_output = {};                // with a newline where the last input line was written
  optional<Cause> termination_reason = {};  // of a runtime error or an exceeded limit

  [[nodiscard]] bool is_accepted() const { return verdict == Verdict::kAccepted; }

  // Whether the program ran to its end, so that `actual_output` is complete.
  [[nodiscard]] bool has_completed() const {
    return is_accepted() || verdict == Verdict::kWrongAnswer;
  }
};

}  // namespace grading
