// Parses .cases files, in Moodle VPL's syntax.
#pragma once

#include "grading/util/strings.h"

namespace grading {

struct TestCase {
  string name;        // truncated and escaped
  string path;        // of its case file
  size_t number = 0;  // in its case file, from 1
  string input;
  vector<string> expected_outputs;  // alternatives
  vector<string> arguments;
  optional<int> expected_exit_code;
};

struct CaseFile {
  vector<TestCase> cases;
  bool has_grade_reductions = false;
  optional<string> misplaced_tag_error;  // for the first tag that Moodle would parse as text
};

// Throws if the file has no case, a case that checks nothing, or an unsupported tag.
CaseFile read_case_file(const string& path);

}  // namespace grading
