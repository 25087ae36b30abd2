#include "grading/report/text_report.h"

#include <map>
#include <ranges>

#include "grading/util/escape.h"

namespace grading {
namespace {

using FailureGroup = vector<const TestResult*>;

// A crash's message is left out of its key, since it quotes a value that differs from case to case.
vector<string> make_group_key(const TestResult& result) {
  if (!result.termination_reason) return result.messages;
  return {result.termination_reason->summary, result.error_location.value_or("")};
}

vector<FailureGroup> group_failures(ranges::input_range auto&& results) {
  std::map<vector<string>, size_t> group_indices;
  vector<FailureGroup> groups;
  for (const TestResult& result : results) {
    if (result.is_accepted()) continue;
    const auto [entry, is_new] = group_indices.emplace(make_group_key(result), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(&result);
  }
  ranges::stable_sort(groups, {}, [](const auto& group) { return group[0]->has_completed(); });
  return groups;
}

string format_heading(const FailureGroup& group) {
  vector<size_t> numbers;
  for (const TestResult* result : group) numbers.push_back(result->test_case.number);
  ranges::sort(numbers);
  const TestCase& test_case = group[0]->test_case;
  return "FAILED " + test_case.path + ", " + format_case_numbers(numbers) +
         (group.size() == 1 ? ": " + test_case.name : "") + '\n';
}

// Returns the shell command that pipes the input of `test_case` into `command`, if it can be
// printed on one line.
optional<string> format_pipeline(const TestCase& test_case, const string& program_prefix,
                                 const Command& command) {
  string text = quote_for_shell(program_prefix + "run-cases") + " --input " +
                to_string(test_case.number) + ' ' + quote_for_shell(test_case.path) + " |";
  for (const string& argument : command) text += ' ' + quote_for_shell(argument);
  return escape_text(text) == text ? optional(text) : std::nullopt;
}

optional<string> find_next_step(const vector<TestResult>& results, const Diagnosis& diagnosis,
                                const NextStepCommands& commands) {
  const string& prefix = commands.program_prefix;
  // A program that exceeded another limit would flood the terminal or exhaust the memory.
  const auto crash = ranges::find_if(results, [](const TestResult& result) {
    return result.has_started && (result.verdict == Verdict::kRuntimeError ||
                                  result.verdict == Verdict::kTimeLimitExceeded);
  });
  if (crash != results.end() && !commands.student_command.empty())
    return format_pipeline(crash->test_case, prefix,
                           concat_vectors({commands.student_command, crash->test_case.arguments}));

  const auto wrong_answer = ranges::find(results, Verdict::kWrongAnswer, &TestResult::verdict);
  if (wrong_answer == results.end() || !diagnosis.correct_counts ||
      (!diagnosis.causes.empty() && !diagnosis.has_unexplained_predictions))
    return std::nullopt;
  return format_pipeline(wrong_answer->test_case, prefix, {prefix + "lbp-knn", "--explain"});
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

string format_failures(const vector<TestResult>& results, size_t max_group_count) {
  const auto are_of_one_file = [](const TestResult& result, const TestResult& next) {
    return result.test_case.path == next.test_case.path;
  };
  string text;
  for (const auto file_results : results | std::views::chunk_by(are_of_one_file)) {
    FailureGroup omitted;
    for (const auto& [index, group] : std::views::enumerate(group_failures(file_results))) {
      if (std::cmp_less(index, max_group_count)) {
        text += format_heading(group) + prefix_lines("  ", group[0]->messages);
      } else {
        omitted.append_range(group);
      }
    }
    if (!omitted.empty()) text += format_heading(omitted) + "  --only NUMBER shows the details\n";
  }
  return text;
}

vector<string> format_summary(const vector<TestResult>& results, const Diagnosis& diagnosis,
                              const NextStepCommands& commands) {
  vector<string> lines;
  if (const auto& counts = diagnosis.correct_counts) {  // only if a case of this exercise failed
    string line = "Right: predictions in " + to_string(counts->predictions) + ", matrix in " +
                  to_string(counts->matrices) + ", accuracy in " + to_string(counts->accuracies);
    if (counts->examined < results.size())
      line += " (of " + to_string(counts->examined) + " examined)";
    lines.push_back(line);
    if (!diagnosis.causes.empty())
      lines.push_back("Likely cause: " + format_causes(diagnosis.causes));
  }
  if (const optional<string> next_step = find_next_step(results, diagnosis, commands))
    lines.push_back("Next step: " + *next_step);
  const size_t passed_count = ranges::count_if(results, &TestResult::is_accepted);
  lines.push_back(to_string(passed_count) + " passed, " + to_string(results.size() - passed_count) +
                  " failed");
  return lines;
}

}  // namespace grading
