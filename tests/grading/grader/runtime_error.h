// Extracts the error and its source location from the output of a program that crashed.
#pragma once

#include "grading/util/strings.h"

namespace grading {

// Both fields are escaped and truncated for display.
struct RuntimeError {
  optional<string> message;   // such as "KeyError: 'felt'"
  optional<string> location;  // the innermost in the student's own code, such as "a.py:3"
};

// Recognises what Python, Node, Java, R, C and C++ print. `lines` is the program's output.
RuntimeError parse_runtime_error(const vector<string>& lines);

// Returns the offset at which `line` first names an error, or npos.
size_t find_error_name(const string& line);

}  // namespace grading
