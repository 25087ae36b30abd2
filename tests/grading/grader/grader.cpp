#include "grading/grader/grader.h"

#include <cstring>
#include <ranges>
#include <stdexcept>

#include "grading/execution/pseudo_terminal.h"
#include "grading/grader/runtime_error.h"
#include "grading/test_cases/checker.h"
#include "grading/test_cases/tokenizer.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

// Returns the output with a newline after each prompt that lacks one.
string separate_prompts(const ExecutionResult& execution) {
  string output = execution.process.output;
  for (const size_t size : execution.prompt_sizes | std::views::reverse)
    if (size > 0 && size < output.size() && output[size - 1] != '\n' && output[size] != '\n')
      output.insert(size, "\n");
  return output;
}

// Returns nullopt if an expected output matches, and otherwise the mismatch with the first one.
// Like Moodle, it tries the output both with and without the text before the input's end.
Mismatch find_mismatch(const TestResult& result, const ExecutionResult& execution, bool is_exact) {
  const vector<string>& alternatives = result.test_case.expected_outputs;
  const auto check = is_exact ? check_exact_output : check_output;
  const string& output = execution.process.output;
  vector<size_t> start_offsets = {0};
  for (const size_t size : execution.prompt_sizes) append_unique(start_offsets, size);
  for (const string& expected : alternatives)
    for (const size_t offset : start_offsets)
      if (!check(expected, output.substr(offset))) return std::nullopt;
  if (alternatives.empty()) return std::nullopt;
  return check(alternatives[0], result.actual_output).or_else([&] {
    return check(alternatives[0], output);
  });
}

bool has_first_expected_word(const TestResult& result) {
  const vector<string>& alternatives = result.test_case.expected_outputs;
  const Words expected = split_words(alternatives.empty() ? "" : alternatives[0]);
  return expected.empty() || ranges::contains(split_words(result.actual_output), expected[0]);
}

// Programs that crash in the same way get the same summary.
Cause make_crash_cause(const ProcessResult& process, const RuntimeError& error,
                       const string& last_line) {
  Cause cause = {.summary = "ended with exit status " + to_string(process.exit_code),
                 .detail = error.message.value_or(truncate_for_display(last_line))};
  if (process.signal != 0) {
    cause.summary = string("crashed: ") + strsignal(process.signal);
  } else if (error.message) {
    const size_t colon = error.message->find(": ", find_error_name(*error.message));
    cause = {.summary = "crashed: " + error.message->substr(0, colon),
             .detail = colon == string::npos ? "" : error.message->substr(colon + 2)};
  }
  if (error.location)
    cause.detail = trim_whitespace(cause.detail + " (at " + *error.location + ')');
  return cause;
}

// Adds to `result` the signal or the unexpected exit code of `execution`, and any printed error.
void record_abnormal_exit(const ExecutionResult& execution, TestResult& result) {
  const ProcessResult& process = execution.process;
  const optional<int>& expected_exit_code = result.test_case.expected_exit_code;
  const vector<string> lines = split_lines(trim_whitespace(normalise_line_endings(process.output)));
  const RuntimeError error = parse_runtime_error(lines);
  const bool ended_before_answer = !expected_exit_code && !has_first_expected_word(result);
  // The mismatch would then add nothing, and would make one crash differ from case to case.
  if (ended_before_answer || (error.message && !expected_exit_code)) result.messages.clear();
  result.messages.push_back(
      process.signal != 0 ? string("ended by a signal: ") + strsignal(process.signal)
                          : "exit status: expected " + to_string(expected_exit_code.value_or(0)) +
                                ", found " + to_string(process.exit_code));

  if (error.message) {
    result.messages.push_back("error: " + *error.message);
  } else if (lines.size() > (ended_before_answer ? 0 : 1)) {  // the mismatch shows a single line
    result.messages.push_back("last line: " + quote_for_display(lines.back()));
  }
  if (error.location) result.messages.push_back("location: " + *error.location);

  // An exit code alone is no crash: `void main` returns an arbitrary one after a complete answer.
  if (process.signal == 0 && !error.message && !error.location && !ended_before_answer) return;
  result.verdict = Verdict::kRuntimeError;
  result.error_location = error.location;
  result.has_started = execution.has_read_input || process.signal != 0 || error.location;
  result.termination_reason =
      make_crash_cause(process, error, ended_before_answer && !lines.empty() ? lines.back() : "");
}

Verdict get_limit_verdict(Resource resource) {
  if (resource == Resource::kTime) return Verdict::kTimeLimitExceeded;
  if (resource == Resource::kMemory) return Verdict::kMemoryLimitExceeded;
  return Verdict::kOutputLimitExceeded;
}

}  // namespace

void require_moodle_compatibility(const CaseFile& file) {
  if (file.misplaced_tag_error) throw std::runtime_error(*file.misplaced_tag_error);
  for (const TestCase& test_case : file.cases)
    if (const optional<string> corruption = PseudoTerminal::find_input_corruption(test_case.input))
      throw std::runtime_error(test_case.path + ": case " + to_string(test_case.number) +
                               ": Moodle's terminal would " + *corruption +
                               "; run-cases --exact passes the bytes unchanged");
}

TestResult evaluate_execution(const TestCase& test_case, const ExecutionResult& execution,
                              const GradingOptions& options) {
  TestResult result = {.test_case = test_case, .actual_output = separate_prompts(execution)};
  if (const optional<Resource> resource = execution.exceeded_limit) {
    result.verdict = get_limit_verdict(*resource);
    result.messages = {format_exceeded_limit(*resource, options.execution.limits)};
    result.termination_reason = Cause(result.messages[0]);
    return result;
  }
  if (const Mismatch mismatch = find_mismatch(result, execution, options.is_exact)) {
    result.verdict = Verdict::kWrongAnswer;
    result.messages = {*mismatch};
  }
  // Moodle ignores the exit code by default, but it helps to explain a case that failed anyway.
  const bool checks_exit_code =
      options.is_exact || test_case.expected_exit_code || !result.is_accepted();
  const ProcessResult& process = execution.process;
  if (process.signal != 0 ||
      (checks_exit_code && process.exit_code != test_case.expected_exit_code.value_or(0))) {
    result.verdict = Verdict::kWrongAnswer;
    record_abnormal_exit(execution, result);
  }
  return result;
}

TestResult run_test_case(const Command& command, const TestCase& test_case,
                         const GradingOptions& options) {
  const Command full_command = concat_vectors({command, test_case.arguments});
  const auto evaluate = [&](const ExecutionResult& execution) {
    return evaluate_execution(test_case, execution, options);
  };
  if (options.is_exact) {
    const File input = make_temporary_file(test_case.input);
    return evaluate(execute_with_input(full_command, get_descriptor(input), options.execution));
  }
  return evaluate(execute_on_terminal(full_command, test_case.input, options.execution));
}

}  // namespace grading
