#include "grading/submissions/submission_grader.h"

#include <ranges>

#include "grading/util/escape.h"

namespace grading {
namespace {

constexpr const char* kManualRemedy = "; grade it on Moodle or by hand";

// Returns why no candidate of `submission` can be graded.
optional<Cause> find_build_obstacle(const Submission& submission) {
  if (submission.error) return Cause(truncate_for_display(*submission.error));
  if (ranges::any_of(submission.files, is_makefile))
    return Cause(string("Moodle would build it with its Makefile") + kManualRemedy);
  if (submission.candidates.empty())
    return Cause(string("no file is in C, C++, Java, JavaScript, Python or R") + kManualRemedy,
                 truncate_for_display(join_strings(", ", submission.files)));
  return std::nullopt;
}

// Returns why `best`, which failed a case, may be lower than the student deserves.
optional<Cause> find_reason_for_doubt(const Submission& submission, const CandidateResult& best) {
  const auto unsupported_file = ranges::find_if(submission.files, is_unsupported_source);
  if (unsupported_file != submission.files.end())
    return Cause(string("Moodle may run a file in an unsupported language") + kManualRemedy,
                 truncate_name(*unsupported_file));
  if (submission.candidates.size() > kMaxCandidateCount)
    return Cause("it has more than " + to_string(kMaxCandidateCount) +
                 " candidate programs; delete those that are not the solution, and grade again");
  if (best.prints_other_edition_label && submission.moodle_grade != 0)
    return Cause(
        "it prints the other edition's label; give 0, or follow 'Accept the other label' in "
        "cases/README.md");
  if (best.grade.passed_count == 0 && submission.moodle_grade > 0)
    return Cause(
        "it gets 0 here but not on Moodle; match the server's compiler (CC, CXX) and modules, but "
        "read it first, since a program fitted to the public cases looks the same",
        format_number("Moodle recorded %g", submission.moodle_grade.value_or(0)));
  return std::nullopt;
}

// Returns the empty grade for `reason`, with `grade` kept as evidence.
SubmissionGrade withhold_grade(const SubmissionGrade& grade, const Cause& reason) {
  SubmissionGrade result = make_judge_error(reason);
  result.file = grade.file;
  result.note += ". Here " + to_string(grade.passed_count) + " passed: " + grade.note;
  result.report += grade.report;
  return result;
}

// Adds to `grade` the results of the candidates other than its own.
void mention_other_candidates(SubmissionGrade& grade, const vector<CandidateResult>& results) {
  vector<string> entries;
  for (const CandidateResult& result : results) {
    const SubmissionGrade& other = result.grade;
    if (other.file == grade.file) continue;
    entries.push_back(
        truncate_name(other.file) + " (" +
        (other.has_grade() ? to_string(other.passed_count) + " passed" : "not graded") + ')');
  }
  if (!entries.empty()) grade.note += ". Also tried " + join_strings(", ", entries);
}

}  // namespace

SubmissionGrade grade_submission(const Submission& submission, const GradingContext& context,
                                 const fs::path& temporary_directory) {
  if (const optional<Cause> obstacle = find_build_obstacle(submission))
    return make_judge_error(*obstacle);
  vector<CandidateResult> results;
  for (const string& file : submission.candidates | std::views::take(kMaxCandidateCount)) {
    results.push_back(grade_candidate(submission, file, context, temporary_directory));
    if (results.back().grade.verdict == Verdict::kAccepted) return results.back().grade;
  }
  // A candidate with no grade, or with the other label, might be the best one, so it ranks first.
  const CandidateResult& best = *ranges::max_element(results, {}, [&](const auto& result) {
    return std::tuple(!result.grade.has_grade(),
                      result.prints_other_edition_label && submission.moodle_grade != 0,
                      result.grade.passed_count, result.has_output);
  });
  SubmissionGrade grade = best.grade;
  if (const optional<Cause> reason = find_reason_for_doubt(submission, best);
      reason && grade.has_grade())
    grade = withhold_grade(grade, *reason);
  mention_other_candidates(grade, results);
  return grade;
}

}  // namespace grading
