// Compares a program's actual output with the expected output.
#pragma once

#include "grading/util/strings.h"

namespace grading {

// A one-line description of the first difference, or nullopt if the output is accepted.
using Mismatch = optional<string>;

// Compares byte for byte.
Mismatch compare_lines(const string& expected, const string& actual);

// Compares byte for byte, ignoring trailing newlines.
Mismatch check_exact_output(const string& expected, const string& actual);

// Compares as Moodle VPL does, by the first form that `expected` fits: quoted text, a regular
// expression, numbers or words.
Mismatch check_output(const string& expected, const string& actual);

}  // namespace grading
