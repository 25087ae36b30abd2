#include "grading/submissions/grade_writer.h"

#include "grading/submissions/class_report.h"
#include "grading/submissions/csv.h"
#include "grading/util/escape.h"
#include "grading/util/files.h"

namespace grading {

string format_table_row(const Submission& submission, const SubmissionGrade& grade,
                        const GradeScale& scale) {
  const optional<double>& held_grade = submission.record.held_grade;
  return join_line(
      {escape_csv_field(submission.student), escape_csv_field(grade.file),
       grade.empty_reason ? "" : to_string(grade.passed_count), to_string(scale.case_count),
       grade.empty_reason ? "" : format_grade(grade.passed_count, scale),
       escape_csv_field(grade.note), held_grade ? format_number("%.2f", *held_grade) : ""},
      ',');
}

GradeWriter::GradeWriter(OutputPaths paths, const vector<Submission>& all_submissions,
                         const vector<Submission>& selected, bool keeps_other_rows,
                         GradeScale scale)
    : paths_(std::move(paths)),
      all_submissions_(all_submissions),
      scale_(scale),
      report_names_(make_report_names(all_submissions)) {
  if (paths_.gradebook) previous_gradebook_ = Gradebook(*paths_.gradebook);
  if (keeps_other_rows) gradebook_ = previous_gradebook_;
  if (paths_.report_directory) {  // it may be the gradebook's directory too
    fs::create_directories(*paths_.report_directory);
    for (const Submission& submission : selected)
      require_replaceable(*paths_.report_directory / report_names_.at(submission.student));
  }
  if (paths_.gradebook) require_replaceable(*paths_.gradebook);
}

optional<string> GradeWriter::add_grade(const Submission& submission,
                                        const SubmissionGrade& grade) {
  if (paths_.report_directory)
    replace_file(*paths_.report_directory / report_names_.at(submission.student),
                 escape_text(submission.student) + '\n' + grade.report);
  vector<string> sentences = {grade.empty_reason ? grade.note : "",
                              paths_.gradebook ? update_gradebook(submission, grade) : ""};
  std::erase(sentences, "");
  if (sentences.empty()) return std::nullopt;
  return submission.student + ": " + join_strings("; ", sentences);
}

vector<string> GradeWriter::write_gradebook() {
  vector<string> warnings;
  if (!paths_.gradebook) return warnings;
  for (const Submission& submission : all_submissions_)
    if (submission.record.is_manual && gradebook_.find_row(submission.user_id) != nullptr)
      warnings.push_back(submission.student + ": " +
                         exclude_user(submission.user_id, ExclusionReason::kManualGrade));
  for (const GradebookRow& row : previous_gradebook_.get_rows())
    if (gradebook_.find_row(row.user_id) == nullptr &&
        !ranges::contains(all_submissions_, optional(row.user_id), &Submission::user_id))
      warnings.push_back("user " + row.user_id + ": " +
                         exclude_user(row.user_id, ExclusionReason::kNoSubmission));
  replace_file(*paths_.gradebook, gradebook_.format_csv());
  return warnings;
}

string GradeWriter::update_gradebook(const Submission& submission, const SubmissionGrade& grade) {
  const optional<ExclusionReason> reason =
      find_exclusion_reason(submission, grade.empty_reason.has_value(), all_submissions_);
  if (!reason) {
    gradebook_.set_row({.user_id = submission.user_id.value_or(""),
                        .grade = format_grade(grade.passed_count, scale_),
                        .feedback = escape_html(grade.feedback)});
    return "";
  }
  // A run that fails for the machine's sake says nothing against an earlier grade.
  const bool has_run_failed = grade.empty_reason == EmptyGradeReason::kGraderError ||
                              grade.empty_reason == EmptyGradeReason::kUnusableToolchain;
  const GradebookRow* previous_row = previous_gradebook_.find_row(submission.user_id);
  if (reason != ExclusionReason::kEmptyGrade || !has_run_failed || previous_row == nullptr)
    return exclude_user(submission.user_id, *reason);
  gradebook_.set_row(*previous_row);
  return "the gradebook keeps the previous grade of " + previous_row->grade;
}

string GradeWriter::exclude_user(const optional<string>& user_id, ExclusionReason reason) {
  gradebook_.remove_row(user_id);
  const GradebookRow* previous_row = previous_gradebook_.find_row(user_id);
  return "left out of the gradebook: " + describe_exclusion(reason) +
         (previous_row != nullptr ? " (its previous row had " + previous_row->grade + ')' : "");
}

}  // namespace grading
