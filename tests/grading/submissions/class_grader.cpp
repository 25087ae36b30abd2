#include "grading/submissions/class_grader.h"

#include "grading/execution/process_pool.h"
#include "grading/submissions/submission_grader.h"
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

SubmissionGrade get_job_grade(const JobResult& result) {
  return result ? deserialize_grade(*result) : make_grader_failure(result.error());
}

SubmissionGrade grade_known_good_program(const KnownGoodProgram& program, GradingContext context,
                                         const fs::path& temporary_directory) {
  TestCase test_case;
  test_case.number = 1;
  test_case.input = "2.25\n";
  test_case.expected_outputs = {"root 1.5"};
  context.cases = {test_case};
  write_file(temporary_directory / program.file, program.source);
  return grade_submission(read_submission(temporary_directory / program.file), context,
                          temporary_directory);
}

}  // namespace

void prepare_toolchains(const vector<Submission>& submissions, GradingContext& context) {
  vector<std::pair<Language, KnownGoodProgram>> checks;
  for (const KnownGoodProgram& program : kKnownGoodPrograms) {
    const optional<Language> language = find_language(program.file);
    const auto uses_language = [&](const Submission& submission) {
      return ranges::contains(submission.candidates, language, find_language);
    };
    if (!language || ranges::none_of(submissions, uses_language)) continue;
    try {
      context.toolchains[*language] = locate_toolchain(*language);
      checks.emplace_back(*language, program);
    } catch (const std::runtime_error& error) {
      context.toolchains[*language] = std::unexpected(Cause(truncate_for_display(error.what())));
    }
  }

  const auto run_check = [&](size_t index, const fs::path& directory) {
    return serialize_grade(grade_known_good_program(checks[index].second, context, directory));
  };
  const auto handle_result = [&](size_t index, const JobResult& result) {
    const SubmissionGrade grade = get_job_grade(result);
    if (grade.verdict == Verdict::kAccepted) return;
    const Language language = checks[index].first;
    context.toolchains[language] =
        std::unexpected(Cause("a known-good " + get_language_name(language) +
                                  " program fails here; repair the toolchain, and grade again",
                              grade.note));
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
    handle_grade(submissions[index], get_job_grade(result));
  };
  run_process_pool({submissions.size(), run_job, handle_result, report_progress});
}

}  // namespace grading
