#include "grading/submissions/candidate_grader.h"

#include <ranges>

#include "grading/execution/disk_usage.h"
#include "grading/grader/grader.h"
#include "grading/report/text_report.h"
#include "grading/submissions/builder.h"
#include "grading/submissions/host_errors.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

SubmissionGrade grade_compile_error(const CompileError& error) {
  constexpr int kMaxReportedLines = 50;
  const optional<Cause> host_error = find_host_error(error.compiler_output);
  SubmissionGrade grade = host_error ? make_judge_error(*host_error)
                                     : make_grade(Verdict::kCompileError, {error.cause});
  for (const string& line :
       split_lines(error.compiler_output) | std::views::take(kMaxReportedLines))
    grade.report += "  " + truncate_for_display(line) + '\n';
  return grade;
}

// Returns the causes of `diagnosis`, then the distinct termination reasons among `results`.
vector<Cause> collect_causes(const vector<TestResult>& results, const Diagnosis& diagnosis) {
  constexpr size_t kMaxReasonCount = 3;  // a program may crash differently in every case
  vector<Cause> reasons;
  for (const TestResult& result : results)
    if (result.termination_reason && reasons.size() < kMaxReasonCount &&
        !ranges::contains(reasons, result.termination_reason->summary, &Cause::summary))
      reasons.push_back(*result.termination_reason);
  if (diagnosis.causes.empty() && reasons.empty()) return {{"wrong output, with no known cause"}};
  return concat_vectors({diagnosis.causes, reasons});
}

SubmissionGrade grade_results(const vector<TestResult>& results, const Diagnosis& diagnosis) {
  vector<size_t> failed_numbers;
  for (const TestResult& result : results) {
    if (!result.is_accepted()) failed_numbers.push_back(result.test_case.number);
    if (result.verdict != Verdict::kRuntimeError) continue;
    if (const optional<Cause> host_error = find_host_error(result.actual_output))
      return make_judge_error(*host_error);
  }
  SubmissionGrade grade;
  if (!failed_numbers.empty()) {
    const Verdict verdict = ranges::find_if_not(results, &TestResult::is_accepted)->verdict;
    grade = make_grade(verdict, collect_causes(results, diagnosis));
    grade.note += ". Failed " + format_case_numbers(failed_numbers);
  }
  grade.passed_count = results.size() - failed_numbers.size();
  return grade;
}

CandidateResult build_and_run(const BuildRequest& request, const GradingContext& context) {
  const auto command = build_program(request);
  if (!command) return {.grade = grade_compile_error(command.error())};
  vector<TestResult> results;
  results.reserve(context.cases.size());
  for (const TestCase& test_case : context.cases)
    results.push_back(run_test_case(*command, test_case, {.execution = request.execution}));

  const Diagnosis diagnosis = diagnose_results(results);
  SubmissionGrade grade = grade_results(results, diagnosis);
  grade.report = format_failures(results) +
                 prefix_lines("", format_summary(results, diagnosis, context.program_prefix));
  if (!grade.has_grade()) grade.report.insert(0, grade.note + '\n');
  const auto has_output = [](const TestResult& result) { return !result.actual_output.empty(); };
  return {.grade = grade,
          .has_output = ranges::any_of(results, has_output),
          .prints_other_edition_label = diagnosis.prints_other_edition_label};
}

CandidateResult grade_in_directory(const Submission& submission, const string& main_file,
                                   const GradingContext& context, const fs::path& directory) {
  const optional<Language> language = find_language(main_file);
  if (!language) throw std::invalid_argument(main_file + " is not a candidate");
  const auto& toolchain = context.toolchains.at(*language);
  if (!toolchain) return {.grade = make_judge_error(toolchain.error())};

  copy_submission(submission, context.libraries, directory);
  optional<Sandbox> sandbox;
  if (context.uses_sandbox)
    sandbox.emplace(SandboxPolicy(toolchain->readable_paths, context.private_paths), directory);
  ExecutionOptions execution = {
      .limits = {.timeout_seconds = compute_default_timeout(context.cases.size())},
      .environment = toolchain->environment,
      .working_directory = directory,
      .sandbox = sandbox ? &*sandbox : nullptr};
  for (const char* name : {"HOME", "TMPDIR"}) execution.environment[name] = directory;

  CandidateResult result = build_and_run(
      {submission, main_file, *language, toolchain->command, directory, execution}, context);
  if (result.grade.verdict != Verdict::kAccepted && is_disk_full(directory))
    result.grade = make_judge_error(make_full_disk_cause());
  // The directory's name is random, and would make the text differ from run to run.
  for (string* text : {&result.grade.note, &result.grade.report})
    *text = replace_all(*text, directory / "", "");
  return result;
}

}  // namespace

CandidateResult grade_candidate(const Submission& submission, const string& main_file,
                                const GradingContext& context,
                                const fs::path& temporary_directory) {
  CandidateResult result;
  try {
    const TemporaryDirectory directory(temporary_directory);
    result = grade_in_directory(submission, main_file, context, directory.get_path());
  } catch (const std::exception& error) {
    result.grade = make_grader_failure(error.what());
  }
  result.grade.file = main_file;
  return result;
}

}  // namespace grading
