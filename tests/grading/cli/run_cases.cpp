// run-cases: runs a command on every case of Moodle VPL .cases files, and gives Moodle's verdict.

#include <csignal>

#include "grading/cli/command_line.h"
#include "grading/cli/progress.h"
#include "grading/grader/grader.h"
#include "grading/grader/runtime_error.h"
#include "grading/report/tap_report.h"
#include "grading/report/text_report.h"
#include "grading/toolchains/toolchain.h"

namespace grading {
namespace {

constexpr const char* kUsage = R"(Usage: run-cases [OPTION]... FILE.cases... -- COMMAND...
  --exact            pass and compare bytes unchanged, and check the exit status
  --tap              report in the Test Anything Protocol
  --timeout SECONDS  the time limit of a case (default: 240 divided by the
                     number of cases in its file, but at least 8)
  --only NUMBER      run only this case of each file, counting from 1
  --list             print the cases' names, and run nothing
  --input NUMBER     print this case's input, and run nothing
Exit status: 0 all passed, 1 some failed, 2 could not run or report.
)";

constexpr int kExitSomeFailed = 1;
constexpr size_t kMaxGroupCount = 5;  // of failures shown for one case file

enum class Mode { kRun, kListNames, kPrintInput };

struct Settings {
  Mode mode = Mode::kRun;
  vector<string> paths;
  bool is_exact = false;
  bool uses_tap = false;
  optional<double> timeout_seconds;
  optional<size_t> case_number;
};

struct SelectedCase {
  TestCase test_case;
  double timeout_seconds;
};

Settings parse_settings(const Invocation& invocation) {
  Settings settings;
  settings.paths = parse_options(
      invocation.arguments,
      {{"--exact", kNoValue, [&](const string&) { settings.is_exact = true; }},
       {"--tap", kNoValue, [&](const string&) { settings.uses_tap = true; }},
       {"--list", kNoValue, [&](const string&) { settings.mode = Mode::kListNames; }},
       {"--timeout", kTakesValue,
        [&](const string& value) {
          settings.timeout_seconds = parse_positive_number<double>("--timeout", value);
        }},
       {"--only", kTakesValue,
        [&](const string& value) {
          settings.case_number = parse_positive_number<size_t>("--only", value);
        }},
       {"--input", kTakesValue, [&](const string& value) {
          settings.mode = Mode::kPrintInput;
          settings.case_number = parse_positive_number<size_t>("--input", value);
        }}});
  if (settings.paths.empty()) throw UsageError("expected a .cases file");
  if (settings.mode == Mode::kRun && invocation.command.empty())
    throw UsageError("expected a command after --");
  return settings;
}

void print_report(const string& text) { print_output(text, "the report"); }

vector<SelectedCase> select_cases(const Settings& settings) {
  vector<SelectedCase> selected_cases;
  for (const string& path : settings.paths) {
    CaseFile file = read_case_file(path);
    const double timeout_seconds =
        settings.timeout_seconds.value_or(compute_default_timeout(file.cases.size()));
    if (settings.case_number > file.cases.size())
      throw std::runtime_error(path + " ends at case " + to_string(file.cases.size()));
    if (settings.case_number) file.cases = {file.cases[*settings.case_number - 1]};
    if (settings.mode == Mode::kRun && !settings.is_exact) require_moodle_compatibility(file);
    for (TestCase& test_case : file.cases)
      selected_cases.emplace_back(std::move(test_case), timeout_seconds);
  }
  return selected_cases;
}

vector<TestResult> run_selected_cases(const vector<SelectedCase>& cases, const Command& command,
                                      const Settings& settings) {
  GradingOptions options = {.is_exact = settings.is_exact};
  const auto is_node = [](const fs::path& argument) {
    return argument.filename() == "node" || argument.filename() == "nodejs";
  };
  if (ranges::any_of(command, is_node)) set_node_path(options.execution.environment);
  set_sanitizer_options(options.execution.environment);

  vector<TestResult> results;
  size_t failed_count = 0;
  size_t timeout_count = 0;
  ProgressLine progress;
  for (const auto& [test_case, timeout_seconds] : cases) {
    progress.show_text("case " + to_string(results.size() + 1) + " of " + to_string(cases.size()) +
                       ", " + to_string(failed_count) + " failed, " + to_string(timeout_count) +
                       " timed out");
    options.execution.limits.timeout_seconds = timeout_seconds;
    const TestResult& result = results.emplace_back(run_test_case(command, test_case, options));
    failed_count += !result.is_accepted();
    timeout_count += result.verdict == Verdict::kTimeLimitExceeded;
    progress.clear_text();
    if (settings.uses_tap) print_report(format_tap_result(result, results.size()));
  }
  return results;
}

int run_cases(const Invocation& invocation) {
  const Settings settings = parse_settings(invocation);
  // A lost report is a write error, but `head` may truncate a list or an input silently.
  std::signal(SIGPIPE, settings.mode == Mode::kRun ? SIG_IGN : SIG_DFL);
  const vector<SelectedCase> cases = select_cases(settings);
  if (settings.mode != Mode::kRun) {
    for (const auto& [test_case, timeout_seconds] : cases) {
      const string& text = settings.mode == Mode::kListNames ? test_case.name : test_case.input;
      print_report(strip_trailing_newlines(text) + '\n');
    }
    return 0;
  }
  if (settings.uses_tap) print_report(format_tap_plan(cases.size()));
  const vector<TestResult> results = run_selected_cases(cases, invocation.command, settings);
  const vector<string> summary = format_summary(results, diagnose_results(results),
                                                {invocation.program_prefix, invocation.command});
  print_report(settings.uses_tap
                   ? format_tap_comments(summary)
                   : format_failures(results, kMaxGroupCount) + prefix_lines("", summary));
  return ranges::all_of(results, &TestResult::is_accepted) ? 0 : kExitSomeFailed;
}

}  // namespace
}  // namespace grading

int main(int argc, char** argv) {
  return grading::run_tool(
      {.name = "run-cases", .usage = grading::kUsage, .run = grading::run_cases}, argc, argv);
}
