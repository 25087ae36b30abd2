// The cases of a control run, which repeats Moodle's evaluation on this machine.
#pragma once

#include "grading/test_cases/case_file.h"

namespace grading {

// Returns the public set, with the metric's name and the accuracy labels that `cases` use. Returns
// none if `cases` are of another exercise.
vector<TestCase> make_control_cases(const vector<TestCase>& cases);

}  // namespace grading
