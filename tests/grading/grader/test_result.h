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
};

struct TestResult {
  TestCase test_case;
  Verdict verdict = Verdict::kAccepted;
  vector<string> messages = {};             // one line each; empty if accepted
  string actual_output = {};                // with a newline where the last input line was written
  optional<Cause> termination_reason = {};  // of a runtime error or an exceeded limit
  optional<string> error_location = {};     // of a runtime error
  bool has_started = true;  // false if, say, the interpreter did not find the program's file

  [[nodiscard]] bool is_accepted() const { return verdict == Verdict::kAccepted; }

  // Whether the program ran to its end, so that `actual_output` is complete.
  [[nodiscard]] bool has_completed() const {
    return is_accepted() || verdict == Verdict::kWrongAnswer;
  }
};

}  // namespace grading
