// grade-class: grades every submission in a directory, and prints the grades as CSV.

#include <cctype>
#include <csignal>
#include <ranges>

#include "grading/cli/command_line.h"
#include "grading/cli/progress.h"
#include "grading/execution/sandbox_init.h"
#include "grading/grader/grader.h"
#include "grading/submissions/class_grader.h"
#include "grading/submissions/class_report.h"
#include "grading/submissions/control_cases.h"
#include "grading/submissions/discovery.h"
#include "grading/submissions/grade_writer.h"
#include "grading/submissions/sandbox_policy.h"
#include "grading/util/escape.h"
#include "grading/validation/case_validation.h"

namespace grading {
namespace {

constexpr const char* kUsage = R"(Usage: grade-class [OPTION]... FILE.cases DIRECTORY > marks.csv
DIRECTORY is Moodle's "Download all submissions", unzipped, or holds one source
file for each student. Every submission is compiled and run in a sandbox.
  --gradebook FILE  also write userid,grade,feedback to FILE, for Moodle
  --max-grade N     the grade for passing every case (default: 10)
  --reports DIR     write each student's full report to DIR
  --student TEXT    grade only the students whose name contains TEXT, and keep
                    the gradebook's other rows
  --no-sandbox      run the submissions with your own rights
CC and CXX replace gcc -std=gnu17 and g++ -std=gnu++17.
Exit status: 0 everyone was graded, 2 a grade is empty or it could not run.
)";

constexpr double kDefaultMaxGrade = 10;

struct Settings {
  string case_file;
  fs::path directory;
  OutputPaths outputs;
  optional<double> max_grade;
  string student_filter;
  bool uses_sandbox = true;
};

Settings parse_settings(const Invocation& invocation) {
  Settings settings;
  vector<string> paths = parse_options(
      invocation.arguments,
      {{"--gradebook", kTakesValue,
        [&](const string& value) { settings.outputs.gradebook = value; }},
       {"--reports", kTakesValue,
        [&](const string& value) { settings.outputs.report_directory = value; }},
       {"--student", kTakesValue, [&](const string& value) { settings.student_filter = value; }},
       {"--no-sandbox", kNoValue, [&](const string&) { settings.uses_sandbox = false; }},
       {"--max-grade", kTakesValue, [&](const string& value) {
          settings.max_grade = parse_positive_number<double>("--max-grade", value);
        }}});
  paths.append_range(invocation.command);
  if (paths.size() != 2) throw UsageError("expected a .cases file and a directory");
  settings.case_file = paths[0];
  settings.directory = paths[1];
  if (settings.outputs.gradebook &&
      is_any_same_file(*settings.outputs.gradebook, {paths[0], "/dev/stdout"}))
    throw UsageError("--gradebook must differ from the case file and from standard output");
  return settings;
}

void print_warning(const string& message) {
  std::fprintf(stderr, "grade-class: %s\n", escape_text(message).c_str());
}

// Returns the files and directories that this run reads its cases from or writes to.
Paths list_own_paths(const Settings& settings) {
  Paths paths = {settings.case_file, "/dev/stdout", "/dev/stderr"};
  if (settings.outputs.gradebook) paths.push_back(*settings.outputs.gradebook);
  if (settings.outputs.report_directory) paths.push_back(*settings.outputs.report_directory);
  return paths;
}

// Returns what no submission may read, even if it lies in a system or toolchain directory. The
// download's zip and other terms' cases usually lie beside these.
Paths list_course_paths(const Settings& settings) {
  return concat_vectors({list_own_paths(settings),
                         {settings.directory, settings.directory / "..",
                          fs::absolute(settings.directory / "").parent_path().parent_path(),
                          fs::absolute(settings.case_file).parent_path()}});
}

vector<TestCase> read_valid_cases(const Settings& settings) {
  CaseFile file = read_case_file(settings.case_file);
  require_moodle_compatibility(file);
  validate_cases(file.cases);
  if (file.has_grade_reductions)
    print_warning("grade reduction= is not applied; all cases have the same weight");
  return std::move(file.cases);
}

vector<Submission> select_submissions(vector<Submission> submissions, const string& filter) {
  std::erase_if(submissions,
                [&](const Submission& submission) { return !submission.student.contains(filter); });
  // The ID 101 must not select 1012 as well.
  const auto continues_number = [&](const Submission& submission) {
    const string& name = submission.student;
    return !filter.empty() && std::isdigit(filter.back() & 0xFF) != 0 &&
           std::isdigit(name[name.find(filter) + filter.size()] & 0xFF) != 0;
  };
  if (!ranges::all_of(submissions, continues_number)) std::erase_if(submissions, continues_number);
  if (submissions.empty()) throw std::runtime_error("no student's name contains '" + filter + "'");
  return submissions;
}

// Moodle does not scale an imported grade.
void check_max_grade(const vector<Submission>& submissions, optional<double> given_max_grade) {
  const vector records(std::from_range, submissions | std::views::transform(&Submission::record));
  const double assumed_max_grade = given_max_grade.value_or(kDefaultMaxGrade);
  const optional<double> max_grade = find_other_max_grade(records, assumed_max_grade);
  if (!max_grade) return;
  const string message =
      format_number("Moodle's records show grades up to %g", *max_grade) +
      format_number(", and not %g; give the activity's maximum grade, ", assumed_max_grade) +
      format_number("as in --max-grade %g", *max_grade);
  if (!given_max_grade) throw std::runtime_error(message);
  print_warning(message);
}

int write_grades(const vector<Submission>& submissions, const GradingContext& context,
                 GradeWriter& writer) {
  vector<string> cause_summaries;
  bool has_empty_grade = false;
  ProgressLine progress;
  const auto handle_grade = [&](const Submission& submission, const SubmissionGrade& grade) {
    progress.clear_text();
    print_output(format_table_row(submission, grade, context.get_scale()), "the grades");
    if (const optional<string> warning = writer.add_grade(submission, grade))
      print_warning(*warning);
    cause_summaries.append_range(grade.cause_summaries);
    has_empty_grade |= grade.empty_reason.has_value();
  };
  print_output(kTableHeader, "the grades");
  grade_submissions(submissions, context, handle_grade, [&](size_t finished_count) {
    progress.show_text(to_string(finished_count) + " of " + to_string(submissions.size()) +
                       " students graded");
  });
  progress.clear_text();
  for (const string& warning : writer.write_gradebook()) print_warning(warning);
  std::fputs(format_most_frequent_causes(cause_summaries).c_str(), stderr);
  return has_empty_grade ? kExitError : 0;
}

int grade_class(const Invocation& invocation) {
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe is then a write error, which runs the cleanup
  const Settings settings = parse_settings(invocation);
  GradingContext context;
  context.cases = read_valid_cases(settings);
  context.max_grade = settings.max_grade.value_or(kDefaultMaxGrade);
  context.program_prefix = invocation.program_prefix;
  const ClassDirectory directory = find_submissions(settings.directory, list_own_paths(settings));
  context.libraries = directory.libraries;
  const vector<Submission> selected =
      select_submissions(directory.submissions, settings.student_filter);
  if (settings.outputs.gradebook) check_max_grade(directory.submissions, settings.max_grade);
  GradeWriter writer(settings.outputs, directory.submissions, selected,
                     /*keeps_other_rows=*/!settings.student_filter.empty(), context.get_scale());

  optional<Paths> private_paths;
  if (settings.uses_sandbox) {
    require_sandbox_support();
    private_paths = concat_vectors({list_course_paths(settings), list_private_paths()});
  }
  for (const string& name : directory.skipped_names)
    print_warning("skipped, as it is no submission: " + name);
  if (ranges::any_of(selected, [](const auto& entry) { return entry.record.case_count > 0; }))
    context.control_cases = make_control_cases(context.cases);
  prepare_toolchains(selected, private_paths, context);
  return write_grades(selected, context, writer);
}

}  // namespace
}  // namespace grading

int main(int argc, char** argv) {
  if (argc > 3 && std::string_view(argv[1]) == grading::kSandboxInitOption)
    grading::run_sandbox_init({argv + 2, argv + argc});
  return grading::run_tool(
      {.name = "grade-class", .usage = grading::kUsage, .run = grading::grade_class}, argc, argv);
}
