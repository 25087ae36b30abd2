#include "grading/report/tap_report.h"

namespace grading {

string format_tap_plan(size_t case_count) { return "1.." + to_string(case_count) + '\n'; }

string format_tap_result(const TestResult& result, size_t number) {
  // An unescaped # would start a directive, and "# TODO" turns a failure into a pass.
  const string name = replace_all(replace_all(result.test_case.name, "\\", "\\\\"), "#", "\\#");
  return (result.is_accepted() ? "ok " : "not ok ") + to_string(number) + " - " + name + '\n' +
         prefix_lines("#   ", result.messages);
}

string format_tap_comments(const vector<string>& lines) { return prefix_lines("# ", lines); }

}  // namespace grading
