// The CSV file for Moodle's grade import.
#pragma once

#include "grading/submissions/submission.h"
#include "grading/submissions/submission_grade.h"

namespace grading {

enum class ExclusionReason {
  kManualGrade,
  kEmptyGrade,
  kNoUserId,
  kDuplicateUserId,
  kNoSubmission
};

// Returns why `submission`, one of `all_submissions`, gets no new row.
optional<ExclusionReason> find_exclusion_reason(const Submission& submission, bool is_grade_empty,
                                                const vector<Submission>& all_submissions);

string describe_exclusion(ExclusionReason reason);

struct GradebookRow {
  string user_id;
  string grade;
  string feedback;  // HTML
};

class Gradebook {
 public:
  Gradebook() = default;

  // Reads the file `path`, if it exists. Throws unless it is empty or a gradebook.
  explicit Gradebook(const fs::path& path);

  [[nodiscard]] const vector<GradebookRow>& get_rows() const { return rows_; }

  // Returns null if `user_id` has no row.
  [[nodiscard]] const GradebookRow* find_row(const optional<string>& user_id) const;

  // Replaces the user's row, or appends one.
  void set_row(const GradebookRow& row);

  void remove_row(const optional<string>& user_id);

  [[nodiscard]] string format_csv() const;

 private:
  vector<GradebookRow> rows_;
};

// Returns `text` as HTML in which no character could start a spreadsheet's formula.
string escape_html(const string& text);

}  // namespace grading
