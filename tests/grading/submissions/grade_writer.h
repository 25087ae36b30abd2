// Turns a class's grades into the table's rows, the reports, the gradebook and the warnings.
#pragma once

#include <map>

#include "grading/submissions/gradebook.h"

namespace grading {

constexpr const char* kTableHeader = "student,file,passed,cases,grade,note,moodle_grade\n";

string format_table_row(const Submission& submission, const SubmissionGrade& grade,
                        const GradeScale& scale);

struct OutputPaths {
  optional<fs::path> gradebook;
  optional<fs::path> report_directory;
};

class GradeWriter {
 public:
  // Throws, and changes no file, unless every output for `selected` can be written.
  GradeWriter(OutputPaths paths, const vector<Submission>& all_submissions,
              const vector<Submission>& selected, bool keeps_other_rows, GradeScale scale);

  // Writes the student's report. Returns the student's one warning, if there is any.
  optional<string> add_grade(const Submission& submission, const SubmissionGrade& grade);

  // Replaces the gradebook. Returns a warning for each removed row that add_grade() did not name.
  vector<string> write_gradebook();

 private:
  // Returns what the instructor must know about the student's row, or "".
  string update_gradebook(const Submission& submission, const SubmissionGrade& grade);
  string exclude_user(const optional<string>& user_id, ExclusionReason reason);

  OutputPaths paths_;
  const vector<Submission>& all_submissions_;
  GradeScale scale_;
  std::map<string, string> report_names_;
  Gradebook previous_gradebook_;
  Gradebook gradebook_;
};

}  // namespace grading
