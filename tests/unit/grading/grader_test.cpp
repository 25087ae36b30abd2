#include "grading/grader/grader.h"

#include <csignal>

#include "support/fixtures.h"

namespace grading::test {
namespace {

TestCase make_test_case(const string& expected_output) {
  TestCase test_case;
  test_case.expected_outputs = {expected_output};
  return test_case;
}

TestResult evaluate_exit(const string& output, int exit_code, int signal = 0) {
  ExecutionResult execution;
  execution.process = {.output = output, .exit_code = exit_code, .signal = signal};
  return evaluate_execution(make_test_case("felt\n"), execution);
}

string format_termination_reason(const TestResult& result) {
  return format_causes({result.termination_reason.value_or(Cause("none"))});
}

}  // namespace

TEST_CASE("evaluate_execution: accepts the entire output, or what follows a prompt", "[grader]") {
  const auto is_accepted = [](const string& expected, const string& prompt, const string& rest) {
    ExecutionResult execution;
    execution.process.output = prompt + rest;
    execution.prompt_sizes = {prompt.size()};
    return evaluate_execution(make_test_case(expected), execution).is_accepted();
  };
  CHECK(is_accepted("total 5", "Result", "total 5"));
  CHECK(is_accepted("total 5", "tot", "al 5"));
  CHECK(is_accepted("5", "Line 1: ", "5"));
  CHECK_FALSE(is_accepted("total 5", "", "Resulttotal 5"));
  CHECK_FALSE(is_accepted("total 5", "total", "5"));
  CHECK_FALSE(is_accepted("total 5", "total 5\n", "bye"));
}

TEST_CASE("evaluate_execution: an exceeded limit fails a case with correct output", "[grader]") {
  const auto [resource, verdict, message] = GENERATE(table<Resource, Verdict, string>(
      {{Resource::kTime, Verdict::kTimeLimitExceeded, "still running after 8 s"},
       {Resource::kMemory, Verdict::kMemoryLimitExceeded, "used more than 1 GiB of memory"},
       {Resource::kOutput, Verdict::kOutputLimitExceeded, "printed more than 256 KiB"}}));
  ExecutionResult execution;
  execution.process.output = "felt\n";
  execution.exceeded_limit = resource;
  const TestResult result = evaluate_execution(make_test_case("felt\n"), execution);
  CHECK(result.messages == vector<string>{"stopped: " + message});
  CHECK(result.verdict == verdict);
}

TEST_CASE("evaluate_execution: a crash shows the error and its location", "[grader]") {
  const TestResult result = evaluate_exit(
      "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\nKeyError: "
      "'grão'\n",
      /*exit_code=*/1);
  CHECK(result.verdict == Verdict::kRuntimeError);
  CHECK(result.messages == vector<string>{"exit status: expected 0, found 1",
                                          "error: KeyError: 'grão'", "location: a.py:3"});
  CHECK(result.termination_reason.value_or(Cause()).summary == "crashed: KeyError");
  CHECK(format_termination_reason(result) == "crashed: KeyError: 'grão' (at a.py:3)");
  CHECK(evaluate_exit("Caused by: java.io.IOException: closed\n", /*exit_code=*/1)
            .termination_reason.value_or(Cause())
            .summary == "crashed: Caused by: java.io.IOException");
  CHECK(evaluate_exit("felt\n", /*exit_code=*/0, SIGABRT).verdict == Verdict::kRuntimeError);
}

TEST_CASE("evaluate_execution: a crash has the same messages wherever a prompt ends", "[grader]") {
  ExecutionResult execution;
  execution.process = {.output = "felt\nException in thread \"main\" Failure\n", .exit_code = 1};
  for (size_t size = 0; size <= execution.process.output.size(); ++size) {
    execution.prompt_sizes = {size};
    CHECK(evaluate_execution(make_test_case("felt\ncork\n"), execution).messages ==
          vector<string>{"exit status: expected 0, found 1",
                         "error: Exception in thread \"main\" Failure"});
  }
}

TEST_CASE("evaluate_execution: an exit code is a runtime error only before the answer",
          "[grader]") {
  CHECK(evaluate_exit("a\nStopIteration\n", /*exit_code=*/1).messages.back() ==
        "last line: 'StopIteration'");
  CHECK(format_termination_reason(evaluate_exit("", /*exit_code=*/3)) ==
        "ended with exit status 3");
  const TestResult after_answer = evaluate_exit("felt\ncork\n", /*exit_code=*/3);
  CHECK(after_answer.verdict == Verdict::kWrongAnswer);
  CHECK(format_termination_reason(after_answer) == "none");
}

}  // namespace grading::test
