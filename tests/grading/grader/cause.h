// The explanation of a failure.
#pragma once

#include "grading/util/strings.h"

namespace grading {

struct Cause {
  string summary;      // identical for every program that has this cause
  string detail = {};  // specific to one program, such as a line of its output
};

// Joins `causes` with ". Also: ", each as "summary: detail".
string format_causes(const vector<Cause>& causes);

}  // namespace grading
