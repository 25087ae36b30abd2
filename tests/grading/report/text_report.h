// Formats test results for a student.
#pragma once

#include "grading/diagnosis/diagnosis.h"
#include "grading/grader/test_result.h"

namespace grading {

// Such as "case 3" or "cases 1, 2, 5-9". `numbers` is ascending.
string format_case_numbers(const vector<size_t>& numbers);

// Lists the failed `results`. Those of one case file with identical messages are listed once.
string format_failures(const vector<TestResult>& results);

// Returns the report's last lines: the correct sections, the likely causes or else the next step,
// and the counts. The next step prefixes each program's name with `program_prefix`, as in "build/".
vector<string> format_summary(const vector<TestResult>& results, const Diagnosis& diagnosis,
                              const string& program_prefix = "");

}  // namespace grading
