#include "grading/report/text_report.h"

#include <map>
#include <ranges>

#include "grading/execution/command.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

// Returns the command that explains the expected output of `test_case`.
string format_explain_command(const TestCase& test_case, const string& program_prefix) {
  return escape_text(quote_for_shell(program_prefix + "run-cases") + " --input " +
                     to_string(test_case.number) + ' ' + quote_for_shell(test_case.path) + " | " +
                     quote_for_shell(program_prefix + "lbp-knn") + " --explain");
}

}  // namespace

string format_case_numbers(const vector<size_t>& numbers) {
  const auto are_consecutive = [](size_t number, size_t next) { return next == number + 1; };
  vector<string> items;
  for (const auto range : numbers | std::views::chunk_by(are_consecutive)) {
    if (range.size() > 2) {
      items.push_back(to_string(range.front()) + '-' + to_string(range.back()));
    } else {
      for (const size_t number : range) items.push_back(to_string(number));
    }
  }
  return (numbers.size() == 1 ? "case " : "cases ") + join_strings(", ", items);
}

string format_failures(const vector<TestResult>& results) {
  using FailureKey = std::pair<string, vector<string>>;  // the case file's path, and the messages
  std::map<FailureKey, vector<size_t>> case_numbers;
  vector<const TestResult*> first_occurrences;
  for (const TestResult& result : results) {
    if (result.is_accepted()) continue;
    vector<size_t>& numbers = case_numbers[{result.test_case.path, result.messages}];
    if (numbers.empty()) first_occurrences.push_back(&result);
    numbers.push_back(result.test_case.number);
  }
  string text;
  for (const TestResult* result : first_occurrences) {
    const TestCase& test_case = result->test_case;
    const vector<size_t>& numbers = case_numbers[{test_case.path, result->messages}];
    text += "FAILED " + test_case.path + ", " + format_case_numbers(numbers);
    if (numbers.size() == 1) text += ": " + test_case.name;
    text += '\n' + prefix_lines("  ", result->messages);
  }
  return text;
}

vector<string> format_summary(const vector<TestResult>& results, const Diagnosis& diagnosis,
                              const string& program_prefix) {
  vector<string> lines;
  if (const auto& counts = diagnosis.correct_counts) {  // only if a case of this exercise failed
    string line = "Right: predictions in " + to_string(counts->predictions) + ", matrix in " +
                  to_string(counts->matrices) + ", accuracy in " + to_string(counts->accuracies);
    if (counts->examined < results.size())
      line += " (of " + to_string(counts->examined) + " examined)";
    lines.push_back(line);
    if (!diagnosis.causes.empty())
      lines.push_back("Likely cause: " + format_causes(diagnosis.causes));
    const TestCase& first_failed =
        ranges::find_if_not(results, &TestResult::is_accepted)->test_case;
    if (diagnosis.causes.empty() || diagnosis.has_unexplained_predictions)
      lines.push_back("Next step: " + format_explain_command(first_failed, program_prefix));
  }
  const size_t passed_count = ranges::count_if(results, &TestResult::is_accepted);
  lines.push_back(to_string(passed_count) + " passed, " + to_string(results.size() - passed_count) +
                  " failed");
  return lines;
}

}  // namespace grading
