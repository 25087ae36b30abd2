// Runs a program on one test case, and assigns the verdict.
#pragma once

#include "grading/execution/executor.h"
#include "grading/grader/test_result.h"

namespace grading {

struct GradingOptions {
  // Passes the input in a file, compares bytes and checks the exit code. Otherwise follows Moodle.
  bool is_exact = false;
  ExecutionOptions execution = {};
};

// Throws, with the cause, if Moodle would misparse `file` or corrupt the input of one of its cases.
void require_moodle_compatibility(const CaseFile& file);

TestResult evaluate_execution(const TestCase& test_case, const ExecutionResult& execution,
                              const GradingOptions& options = {});

// Runs `command` on `test_case`, and evaluates the execution.
TestResult run_test_case(const Command& command, const TestCase& test_case,
                         const GradingOptions& options);

}  // namespace grading
