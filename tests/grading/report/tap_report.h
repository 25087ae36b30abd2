// Formats test results in the Test Anything Protocol.
#pragma once

#include "grading/grader/test_result.h"

namespace grading {

string format_tap_plan(size_t case_count);

// `number` counts the results of all case files, from 1.
string format_tap_result(const TestResult& result, size_t number);

string format_tap_comments(const vector<string>& lines);

}  // namespace grading
