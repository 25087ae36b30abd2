#include "grading/submissions/submission_grade.h"

namespace grading {

string format_grade(size_t passed_count, const GradeScale& scale) {
  return format_number("%.2f", scale.max_grade * static_cast<double>(passed_count) /
                                   static_cast<double>(scale.case_count));
}

SubmissionGrade make_empty_grade(const EmptyGrade& empty_grade) {
  Cause cause = describe_empty_grade(empty_grade);
  cause.summary.insert(0, "not graded: ");
  const string note = format_causes({cause});
  return {.empty_reason = empty_grade.reason,
          .note = note,
          .report = note + '\n',
          .cause_summaries = {cause.summary}};
}

// No field holds a NUL: file names cannot, and output is escaped.
string serialize_grade(const SubmissionGrade& grade) {
  const string reason =
      grade.empty_reason ? to_string(std::to_underlying(*grade.empty_reason)) : "";
  const vector<string> fields = {reason,     grade.file,     to_string(grade.passed_count),
                                 grade.note, grade.feedback, grade.report};
  return join_strings({'\0'}, concat_vectors({fields, grade.cause_summaries}));
}

SubmissionGrade deserialize_grade(const string& bytes) {
  const vector<string> fields = split_string(bytes, '\0');
  return {.empty_reason = parse_number<int>(fields.at(0)).transform([](int value) {
            return static_cast<EmptyGradeReason>(value);
          }),
          .file = fields.at(1),
          .passed_count = std::stoul(fields.at(2)),
          .note = fields.at(3),
          .feedback = fields.at(4),
          .report = fields.at(5),
          .cause_summaries = {fields.begin() + 6, fields.end()}};
}

}  // namespace grading
