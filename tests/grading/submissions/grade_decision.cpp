#include "grading/submissions/grade_decision.h"

#include "grading/util/escape.h"

namespace grading {
namespace {

using enum EmptyGradeReason;

// Returns why the program that Moodle runs may not have been run here.
optional<EmptyGrade> find_unrun_program(const Submission& submission,
                                        const CandidateResults& results) {
  for (const CandidateResult& result : results)
    if (result.host_error && result.host_error->reason == kUnusableToolchain)
      return result.host_error;
  if (ranges::any_of(submission.files, is_makefile)) return EmptyGrade(kMakefile);
  if (const auto file = ranges::find_if(submission.files, is_unsupported_source);
      file != submission.files.end())
    return EmptyGrade(kUnsupportedLanguage, truncate_name(*file));
  if (submission.candidates.empty()) return EmptyGrade(kNoCandidate);
  if (submission.candidates.size() > kMaxCandidateCount) return EmptyGrade(kTooManyCandidates);
  return std::nullopt;
}

// Returns why a failure in `results` may not be the student's.
optional<EmptyGrade> find_possible_host_error(const CandidateResults& results) {
  for (const CandidateResult& result : results) {
    if (result.host_error) return result.host_error;
    if (result.prints_other_edition_label) return EmptyGrade(kOtherLabel);
  }
  return std::nullopt;
}

}  // namespace

CandidateResult find_best_result(const Submission& submission, const CandidateResults& results) {
  if (results.empty())
    return make_unrun_result({"no file is a program in a supported language",
                              truncate_for_display(join_strings(", ", submission.files))});
  return *ranges::max_element(results, {}, [](const CandidateResult& result) {
    return std::tuple(result.passed_count, result.prints_other_edition_label, result.has_output);
  });
}

GradeDecision decide_grade(const Submission& submission, const CandidateResults& results,
                           const GradingContext& context,
                           const std::function<CandidateResults()>& run_control) {
  if (submission.error) return {submission.error};
  const MoodleRecord& record = submission.record;
  const size_t passed_count = find_best_result(submission, results).passed_count;
  const optional<EmptyGrade> unrun_program = find_unrun_program(submission, results);

  if (record.case_count > 0 && record.case_count == context.control_cases.size()) {
    // Compares fractions, since the instructor may have added cases.
    if (passed_count * record.case_count >= record.passed_count * context.cases.size()) return {};
    const CandidateResult control = find_best_result(submission, run_control());
    if (control.passed_count >= record.passed_count) return {.control = control};
    return {unrun_program.value_or(EmptyGrade(kNotReproduced)), control};
  }

  if (record.evaluated_grade == 0) return {};
  if (passed_count == context.cases.size() && ranges::none_of(submission.files, is_makefile))
    return {};
  if (unrun_program) return {unrun_program};
  if (const optional<EmptyGrade> failure = find_possible_host_error(results)) return {failure};
  if (passed_count == 0 && record.evaluated_grade > 0) return {EmptyGrade(kZeroOnlyHere)};
  return {};
}

}  // namespace grading
