#include "grading/submissions/submission_grade.h"

#include "grading/util/escape.h"

namespace grading {

SubmissionGrade make_grade(Verdict verdict, const vector<Cause>& causes) {
  SubmissionGrade grade;
  grade.verdict = verdict;
  grade.note = format_causes(causes);
  grade.report = grade.note + '\n';
  for (const Cause& cause : causes) grade.cause_summaries.push_back(cause.summary);
  return grade;
}

SubmissionGrade make_judge_error(const Cause& reason) {
  return make_grade(Verdict::kJudgeError, {{"not graded: " + reason.summary, reason.detail}});
}

SubmissionGrade make_grader_failure(const string& error_message) {
  return make_judge_error({"the grader failed; remove the cause, and grade again",
                           truncate_for_display(error_message)});
}

// No field holds a NUL: file names cannot, and output is escaped.
string serialize_grade(const SubmissionGrade& grade) {
  const vector<string> fields = {to_string(std::to_underlying(grade.verdict)), grade.file,
                                 to_string(grade.passed_count), grade.note, grade.report};
  return join_strings({'\0'}, concat_vectors({fields, grade.cause_summaries}));
}

SubmissionGrade deserialize_grade(const string& bytes) {
  const vector<string> fields = split_string(bytes, '\0');
  return {.verdict = static_cast<Verdict>(std::stoi(fields.at(0))),
          .file = fields.at(1),
          .passed_count = std::stoul(fields.at(2)),
          .note = fields.at(3),
          .report = fields.at(4),
          .cause_summaries = {fields.begin() + 5, fields.end()}};
}

}  // namespace grading
