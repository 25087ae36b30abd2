// Extracts the error and its source location from the output of a program that crashed.
#pragma once

#include "grading/execution/environment.h"

namespace grading {

// Both fields are escaped and truncated for display.
struct RuntimeError {
  optional<string> message;   // such as "KeyError: 'felt'"
  optional<string> location;  // the innermost in the student's own code, such as "a.py:3"
};

// Makes a program that was built with -fsanitize print a stack trace for every crash, and no report
// of leaks, which Moodle allows. Options that are already in `environment` take precedence.
void set_sanitizer_options(Environment& environment);

// Recognises what Python, Node, Java, R, C, C++ and the sanitizers print. `lines` is the output.
RuntimeError parse_runtime_error(const vector<string>& lines);

// Returns the offset at which `line` first names an error, or npos.
size_t find_error_name(const string& line);

}  // namespace grading
