// grade-class: grades every submission in a directory, and prints the grades as CSV.

#include <csignal>
#include <cstdlib>

#include "grading/cli/command_line.h"
#include "grading/cli/progress.h"
#include "grading/grader/grader.h"
#include "grading/submissions/class_grader.h"
#include "grading/submissions/class_report.h"
#include "grading/submissions/csv_report.h"
#include "grading/submissions/discovery.h"
#include "grading/util/escape.h"
#include "grading/validation/case_validation.h"

namespace grading {
namespace {

constexpr const char* kUsage = R"(Usage: grade-class [OPTION]... FILE.cases DIRECTORY > marks.csv
DIRECTORY is Moodle's "Download all submissions", unzipped, or holds one source
file for each student. Every submission is compiled and run in a sandbox.
  --gradebook FILE  also write userid,grade to FILE, for Moodle's gradebook
  --max-grade N     the grade for passing every case (default: 10)
  --reports DIR     write each student's full report to DIR
  --student TEXT    grade only the students whose name contains TEXT
  --no-sandbox      run the submissions with your own rights
CC and CXX replace gcc -std=gnu17 and g++ -std=gnu++17.
Exit status: 0 everyone was graded, 2 a grade is empty or it could not run.
)";

struct Settings {
  string case_file;
  fs::path directory;
  optional<fs::path> gradebook;
  optional<fs::path> report_directory;
  double max_grade = 10;
  string student_filter;
  bool uses_sandbox = true;
};

Settings parse_settings(const Invocation& invocation) {
  Settings settings;
  vector<string> paths = parse_options(
      invocation.arguments,
      {{"--gradebook", kTakesValue, [&](const string& value) { settings.gradebook = value; }},
       {"--reports", kTakesValue, [&](const string& value) { settings.report_directory = value; }},
       {"--student", kTakesValue, [&](const string& value) { settings.student_filter = value; }},
       {"--no-sandbox", kNoValue, [&](const string&) { settings.uses_sandbox = false; }},
       {"--max-grade", kTakesValue, [&](const string& value) {
          settings.max_grade = parse_positive_number<double>("--max-grade", value);
        }}});
  paths.append_range(invocation.command);
  if (paths.size() != 2) throw UsageError("expected a .cases file and a directory");
  settings.case_file = paths[0];
  settings.directory = paths[1];
  if (settings.gradebook && is_any_same_file(*settings.gradebook, {paths[0], "/dev/stdout"}))
    throw UsageError("--gradebook must differ from the case file and from standard output");
  return settings;
}

void print_warning(const string& message) {
  std::fprintf(stderr, "grade-class: %s\n", escape_text(message).c_str());
}

// Returns the files and directories that this run reads its cases from or writes to.
Paths list_own_paths(const Settings& settings) {
  Paths paths = {settings.case_file, "/dev/stdout", "/dev/stderr"};
  if (settings.gradebook) paths.push_back(*settings.gradebook);
  if (settings.report_directory) paths.push_back(*settings.report_directory);
  return paths;
}

// Returns what no submission may read, even if it lies in a system or toolchain directory.
Paths list_private_paths(const Settings& settings, const string& program_prefix) {
  const char* home_variable = std::getenv("HOME");
  const fs::path home = home_variable != nullptr ? home_variable : "/root";
  // An installed lbp-knn would solve the exercise for a submission.
  const fs::path own_directory =
      fs::path(find_program(program_prefix + "grade-class").value_or("")).parent_path();
  return concat_vectors(
      {list_own_paths(settings),
       find_private_system_paths(),
       {settings.directory, fs::absolute(settings.case_file).parent_path(), fs::current_path(),
        fs::temp_directory_path(), home, home / ".local/share", own_directory / "lbp-knn",
        find_program("lbp-knn").value_or("")}});
}

// Checks the sandbox and the case file.
GradingContext make_context(const Settings& settings) {
  try {
    if (settings.uses_sandbox) require_sandbox_support();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(string(error.what()) +
                             "; the sandbox needs Linux 5.13 with Landlock enabled. --no-sandbox "
                             "runs the submissions with your own rights");
  }
  CaseFile file = read_case_file(settings.case_file);
  require_moodle_compatibility(file);
  validate_cases(file.cases);
  if (file.has_grade_reductions)
    print_warning("grade reduction= is not applied; all cases have the same weight");
  GradingContext context;
  context.cases = std::move(file.cases);
  context.uses_sandbox = settings.uses_sandbox;
  return context;
}

vector<Submission> select_submissions(vector<Submission> submissions, const string& filter) {
  std::erase_if(submissions,
                [&](const Submission& submission) { return !submission.student.contains(filter); });
  if (submissions.empty()) throw std::runtime_error("no student's name contains '" + filter + "'");
  return submissions;
}

// Grades `selected`, a subset of `all_submissions`, and writes every output.
int write_grades(const vector<Submission>& selected, const vector<Submission>& all_submissions,
                 const GradingContext& context, const Settings& settings) {
  const GradeScale scale = {.case_count = context.cases.size(), .max_grade = settings.max_grade};
  const std::map<string, string> report_names = make_report_names(all_submissions);
  string gradebook = kGradebookHeader;
  vector<string> cause_summaries;
  bool has_empty_grade = false;
  ProgressLine progress;

  const auto handle_grade = [&](const Submission& submission, const SubmissionGrade& grade) {
    const string& student = submission.student;
    progress.clear_text();
    print_output(format_csv_row(student, grade, scale), "the grades");
    if (settings.report_directory)
      write_file(*settings.report_directory / report_names.at(student),
                 escape_text(student) + '\n' + grade.report);
    cause_summaries.append_range(grade.cause_summaries);
    has_empty_grade |= !grade.has_grade();
    if (!grade.has_grade()) print_warning(student + ": " + grade.note);
    if (!settings.gradebook) return;
    if (const auto obstacle = find_gradebook_obstacle(submission, grade, all_submissions)) {
      print_warning(student + ": left out of the gradebook: " + *obstacle);
    } else {
      gradebook += format_gradebook_row(submission.user_id.value_or(""), grade, scale);
    }
  };
  print_output(kCsvHeader, "the grades");
  grade_submissions(selected, context, handle_grade, [&](size_t finished_count) {
    progress.show_text(to_string(finished_count) + " of " + to_string(selected.size()) +
                       " students graded");
  });
  progress.clear_text();
  if (settings.gradebook) write_file(*settings.gradebook, gradebook);
  std::fputs(format_most_frequent_causes(cause_summaries).c_str(), stderr);
  return has_empty_grade ? kExitError : 0;
}

int grade_class(const Invocation& invocation) {
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe is then a write error, which runs the cleanup
  const Settings settings = parse_settings(invocation);
  GradingContext context = make_context(settings);
  const ClassDirectory directory = find_submissions(settings.directory, list_own_paths(settings));
  const vector<Submission> selected =
      select_submissions(directory.submissions, settings.student_filter);
  for (const string& name : directory.skipped_names)
    print_warning("skipped, as it is no submission: " + name);

  if (settings.report_directory) fs::create_directories(*settings.report_directory);
  // This fails early if the path is wrong, and leaves no stale grades if the run is interrupted.
  if (settings.gradebook) write_file(*settings.gradebook, kGradebookHeader);
  context.libraries = directory.libraries;
  context.private_paths = list_private_paths(settings, invocation.program_prefix);
  context.program_prefix = invocation.program_prefix;
  prepare_toolchains(selected, context);
  return write_grades(selected, directory.submissions, context, settings);
}

}  // namespace
}  // namespace grading

int main(int argc, char** argv) {
  return grading::run_tool(
      {.name = "grade-class", .usage = grading::kUsage, .run = grading::grade_class}, argc, argv);
}
