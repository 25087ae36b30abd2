#include "grading/submissions/submission_grader.h"

#include <ranges>

#include "grading/report/text_report.h"
#include "grading/submissions/grade_decision.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

string format_count(size_t passed_count, size_t case_count) {
  return to_string(passed_count) + " of " + to_string(case_count);
}

string describe_failures(const CandidateResult& result) {
  return format_causes(result.causes) +
         (result.failed_numbers.empty() ? ""
                                        : ". Failed " + format_case_numbers(result.failed_numbers));
}

string describe_control(const CandidateResult& control, const MoodleRecord& record) {
  string counts = "On the public set Moodle recorded " +
                  format_count(record.passed_count, record.case_count) +
                  ", and a control run here passes " + to_string(control.passed_count);
  if (control.passed_count >= record.passed_count) return counts;
  return counts + ": " + format_causes(control.causes);
}

string describe_other_candidates(const CandidateResult& best, const CandidateResults& results) {
  vector<string> entries;
  for (const CandidateResult& result : results)
    if (result.file != best.file)
      entries.push_back(truncate_name(result.file) + " (" + to_string(result.passed_count) +
                        " passed)");
  return entries.empty() ? "" : "Also tried " + join_strings(", ", entries);
}

string format_feedback(const CandidateResult& best, size_t case_count) {
  string count = "Passed " + format_count(best.passed_count, case_count) + " secret cases.";
  if (best.feedback.empty()) return count;
  return count + " Likely cause: " + join_strings(". Also: ", best.feedback) + '.';
}

SubmissionGrade format_decision(const GradeDecision& decision, const Submission& submission,
                                const CandidateResults& results, const GradingContext& context) {
  const CandidateResult best = find_best_result(submission, results);
  const GradeScale scale = context.get_scale();
  const string control =
      decision.control ? describe_control(*decision.control, submission.record) : "";
  SubmissionGrade grade =
      decision.empty_grade.transform(make_empty_grade).value_or(SubmissionGrade());
  grade.file = best.file;
  grade.passed_count = best.passed_count;
  vector<string> sentences;
  if (grade.empty_reason) {
    // In these two there is no result to fall back on.
    if (submission.error ||
        (grade.empty_reason == EmptyGradeReason::kUnusableToolchain && best.passed_count == 0))
      return grade;
    // The control run's causes are usually those of the secret set too.
    sentences = {
        grade.note, control,
        "Otherwise the grade is " + format_grade(best.passed_count, scale) +
            (best.causes.empty() || decision.control ? "" : ": " + describe_failures(best))};
    if (decision.control)
      for (const Cause& cause : decision.control->causes)
        grade.cause_summaries.push_back(cause.summary);
  } else {
    grade.feedback = format_feedback(best, scale.case_count);
    for (const Cause& cause : best.causes) grade.cause_summaries.push_back(cause.summary);
    sentences = {describe_failures(best), control};
  }
  if (best.passed_count < scale.case_count)
    sentences.push_back(describe_other_candidates(best, results));
  std::erase(sentences, "");
  grade.note = join_strings(". ", sentences);
  if (!control.empty()) grade.report += control + '\n';
  grade.report += best.report;
  return grade;
}

}  // namespace

SubmissionGrade grade_submission(const Submission& submission, const GradingContext& context,
                                 const fs::path& temporary_directory) {
  const auto run_candidates = [&](const vector<TestCase>& cases, size_t sufficient_count) {
    CandidateResults results;
    for (const string& file : submission.candidates | std::views::take(kMaxCandidateCount)) {
      results.push_back(grade_candidate(submission, file, cases, context, temporary_directory));
      if (results.back().passed_count >= sufficient_count) break;
    }
    return results;
  };
  const CandidateResults results = run_candidates(context.cases, context.cases.size());
  const GradeDecision decision = decide_grade(submission, results, context, [&] {
    return run_candidates(context.control_cases, submission.record.passed_count);
  });
  return format_decision(decision, submission, results, context);
}

}  // namespace grading
