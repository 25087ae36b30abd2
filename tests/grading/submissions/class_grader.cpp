#include "grading/submissions/class_grader.h"

#include "grading/execution/process_pool.h"
#include "grading/submissions/sandbox_policy.h"
#include "grading/util/escape.h"
#include "grading/util/files.h"

namespace grading {
namespace {

// Each program reads a decimal number, and prints "root" and its square root.
struct KnownGoodProgram {
  const char* file;
  const char* source;
};

constexpr std::array<KnownGoodProgram, 6> kKnownGoodPrograms = {{
    {"check.c", R"(#include <math.h>
#include <stdio.h>
int main(void) { double x; return scanf("%lf", &x) != 1 || printf("root %.1f\n", sqrt(x)) < 0; }
)"},
    {"check.cpp", R"(#include <cmath>
#include <iostream>
int main() { double x; std::cin >> x; std::cout << "root " << std::sqrt(x) << '\n'; }
)"},
    {"Check.java", R"(public class Check { public static void main(String[] arguments) {
  System.out.println("root " + Math.sqrt(new java.util.Scanner(System.in).nextDouble())); } }
)"},
    {"check.js", R"(console.log("root", Math.sqrt(require("fs").readFileSync("/dev/stdin"))))"},
    {"check.py", "import math\nprint('root', math.sqrt(float(input())))"},
    {"check.r", R"(cat("root", sqrt(scan("stdin", quiet = TRUE)), "\n"))"},
}};

// Returns the error of `program`, or "" if it passes.
string run_known_good_program(const KnownGoodProgram& program, const GradingContext& context,
                              const fs::path& temporary_directory) {
  TestCase test_case;
  test_case.path = program.file;
  test_case.number = 1;
  test_case.input = "2.25\n";
  test_case.expected_outputs = {"root 1.5"};
  write_file(temporary_directory / program.file, program.source);
  const CandidateResult result =
      grade_candidate(read_submission(temporary_directory / program.file), program.file,
                      {test_case}, context, temporary_directory);
  if (result.passed_count == 1) return "";
  // A report's indented lines are the compiler's output, or the messages of the failed case.
  vector<string> details;
  for (const string& line : split_lines(result.report))
    if (line.starts_with(' ')) details.push_back(trim_whitespace(line));
  return details.empty() ? format_causes(result.causes) : join_strings("; ", details);
}

}  // namespace

void prepare_toolchains(const vector<Submission>& submissions, const optional<Paths>& private_paths,
                        GradingContext& context) {
  vector<std::pair<Language, KnownGoodProgram>> checks;
  for (const KnownGoodProgram& program : kKnownGoodPrograms) {
    const optional<Language> language = find_language(program.file);
    const auto uses_language = [&](const Submission& submission) {
      return ranges::contains(submission.candidates, language, find_language);
    };
    if (!language || ranges::none_of(submissions, uses_language)) continue;
    try {
      const Toolchain toolchain = locate_toolchain(*language);
      if (private_paths)
        context.sandboxes.try_emplace(*language, make_sandbox_policy(toolchain, *private_paths));
      context.toolchains[*language] = toolchain;
      checks.emplace_back(*language, program);
    } catch (const std::runtime_error& error) {
      context.toolchains[*language] = std::unexpected(truncate_for_display(error.what()));
    }
  }

  const auto run_check = [&](size_t index, const fs::path& directory) {
    return run_known_good_program(checks[index].second, context, directory);
  };
  const auto handle_result = [&](size_t index, const JobResult& result) {
    const Language language = checks[index].first;
    const string error = result ? *result : result.error();
    if (error.empty()) return;
    context.toolchains[language] = std::unexpected(
        "a known-good " + get_language_name(language) +
        " program fails here; remove the cause, and grade again: " + truncate_for_display(error));
  };
  run_process_pool(
      {.job_count = checks.size(), .run_job = run_check, .handle_result = handle_result});
}

void grade_submissions(const vector<Submission>& submissions, const GradingContext& context,
                       const std::function<void(const Submission& submission,
                                                const SubmissionGrade& grade)>& handle_grade,
                       const std::function<void(size_t finished_count)>& report_progress) {
  const auto run_job = [&](size_t index, const fs::path& directory) {
    return serialize_grade(grade_submission(submissions[index], context, directory));
  };
  const auto handle_result = [&](size_t index, const JobResult& result) {
    handle_grade(submissions[index],
                 result ? deserialize_grade(*result)
                        : make_empty_grade({EmptyGradeReason::kGraderError,
                                            truncate_for_display(result.error())}));
  };
  run_process_pool({submissions.size(), run_job, handle_result, report_progress});
}

}  // namespace grading
