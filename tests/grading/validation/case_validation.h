// Checks the cases of this exercise against the reference solution, before they grade anyone.
#pragma once

#include "grading/test_cases/case_file.h"

namespace grading {

// Throws std::runtime_error, with the path, the case number and the first mismatch, if one of
// `cases` has an invalid input, lacks the reference's complete output under any accuracy label,
// has a truncated alternative output, or requires another label than an earlier case of its file.
//
// It skips a case file in which no input parses, and a case that has program arguments, expects a
// non-zero exit code or starts with a PGM image.
void validate_cases(const vector<TestCase>& cases);

}  // namespace grading
