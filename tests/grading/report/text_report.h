// Formats test results for a student.
#pragma once

#include <cstdint>

#include "grading/diagnosis/diagnosis.h"
#include "grading/execution/command.h"
#include "grading/grader/test_result.h"

namespace grading {

// Such as "case 3" or "cases 1, 2, 5-9". `numbers` is ascending.
string format_case_numbers(const vector<size_t>& numbers);

// Lists the failed `results` of each case file in groups, those that did not complete first. A
// group has one type of crash at one location, or identical messages. After `max_group_count`
// groups, only the cases' numbers are listed.
string format_failures(const vector<TestResult>& results, size_t max_group_count = SIZE_MAX);

// What the next step runs.
struct NextStepCommands {
  string program_prefix;         // for run-cases and lbp-knn, as in "build/"
  Command student_command = {};  // if it is empty, a crash gets no next step
};

// Returns the report's last lines: the correct sections, the likely causes, the next step, and the
// counts.
vector<string> format_summary(const vector<TestResult>& results, const Diagnosis& diagnosis,
                              const NextStepCommands& commands);

}  // namespace grading
