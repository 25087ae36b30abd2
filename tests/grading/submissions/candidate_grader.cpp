#include "grading/submissions/candidate_grader.h"

#include <ranges>

#include "grading/grader/grader.h"
#include "grading/report/text_report.h"
#include "grading/submissions/builder.h"
#include "grading/submissions/host_errors.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

CandidateResult describe_compile_error(const CompileError& error) {
  constexpr int kMaxReportedLines = 50;
  CandidateResult result = make_unrun_result(error.cause);
  result.host_error = find_host_error(error.compiler_output);
  for (const string& line :
       split_lines(error.compiler_output) | std::views::take(kMaxReportedLines))
    result.report += "  " + truncate_for_display(line) + '\n';
  return result;
}

void record_failure(const TestResult& failure, CandidateResult& result) {
  result.failed_numbers.push_back(failure.test_case.number);
  if (!failure.termination_reason) return;
  constexpr size_t kMaxCauseCount = 5;  // a program may crash differently in every case
  const Cause& reason = *failure.termination_reason;
  if (result.causes.size() < kMaxCauseCount &&
      !ranges::contains(result.causes, reason.summary, &Cause::summary))
    result.causes.push_back(reason);
  const bool is_crash = failure.verdict == Verdict::kRuntimeError;  // its summary quotes the output
  append_unique(result.feedback, is_crash ? "the program crashed" : reason.summary);
  if (is_crash && !result.host_error) result.host_error = find_host_error(failure.actual_output);
}

CandidateResult describe_results(const vector<TestResult>& test_results,
                                 const string& program_prefix) {
  const Diagnosis diagnosis = diagnose_results(test_results);
  CandidateResult result = {
      .file = {},
      .causes = diagnosis.causes,
      .report = format_failures(test_results) +
                prefix_lines("", format_summary(test_results, diagnosis, {program_prefix})),
      .prints_other_edition_label = diagnosis.prints_other_edition_label};
  for (const Cause& cause : diagnosis.causes) result.feedback.push_back(cause.summary);
  for (const TestResult& test_result : test_results) {
    result.passed_count += test_result.is_accepted();
    result.has_output |= !test_result.actual_output.empty();
    if (!test_result.is_accepted()) record_failure(test_result, result);
  }
  if (result.causes.empty() && !result.failed_numbers.empty()) {
    result.causes = {{"wrong output, with no known cause"}};
    result.feedback = {result.causes[0].summary};
  }
  return result;
}

CandidateResult build_and_run(const BuildRequest& request, const vector<TestCase>& cases,
                              const string& program_prefix) {
  const auto command = build_program(request);
  if (!command) return describe_compile_error(command.error());
  GradingOptions options = {.execution = request.execution};
  options.execution.limits.timeout_seconds = compute_default_timeout(cases.size());
  vector<TestResult> results;
  results.reserve(cases.size());
  for (const TestCase& test_case : cases)
    results.push_back(run_test_case(*command, test_case, options));
  return describe_results(results, program_prefix);
}

}  // namespace

CandidateResult make_unrun_result(const Cause& cause) {
  return {.file = {},
          .causes = {cause},
          .feedback = {cause.summary},
          .report = format_causes({cause}) + '\n'};
}

CandidateResult grade_candidate(const Submission& submission, const string& main_file,
                                const vector<TestCase>& cases, const GradingContext& context,
                                const fs::path& temporary_directory) {
  const optional<Language> language = find_language(main_file);
  if (!language) throw std::invalid_argument(main_file + " is not a candidate");
  CandidateResult result;
  if (const auto& toolchain = context.toolchains.at(*language)) {
    const TemporaryDirectory build_directory(temporary_directory);
    const fs::path& directory = build_directory.get_path();
    copy_submission(submission, context.libraries, directory);
    for (const auto& [name, source] : toolchain->home_files)
      copy_contents(source, directory / name);
    const Sandbox* sandbox = context.sandboxes.empty() ? nullptr : &context.sandboxes.at(*language);
    const ExecutionOptions execution = {
        .environment = toolchain->environment, .directory = directory, .sandbox = sandbox};
    result =
        build_and_run({submission, main_file, *language, toolchain->command, directory, execution},
                      cases, context.program_prefix);
    // Without a sandbox, the program's own writes fail too if the disk is full.
    if (sandbox == nullptr && fs::space(directory).available < 1 << 20)
      throw std::runtime_error("the temporary directory is full; free some space or set TMPDIR");
  } else {
    result = make_unrun_result({"the program could not be run", toolchain.error()});
    result.host_error = {EmptyGradeReason::kUnusableToolchain, toolchain.error()};
  }
  result.file = main_file;
  return result;
}

}  // namespace grading
