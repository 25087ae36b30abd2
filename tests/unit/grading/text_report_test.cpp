#include "grading/report/text_report.h"

#include "support/fixtures.h"

namespace grading::test {
namespace {

void add_result(vector<TestResult>& results, Verdict verdict, const string& message) {
  TestResult& result = results.emplace_back();
  result.test_case.path = "f";
  result.test_case.name = "name";
  result.test_case.number = results.size();
  result.verdict = verdict;
  result.messages = {message};
}

void add_crash(vector<TestResult>& results, const string& type, const string& value,
               const string& location) {
  add_result(results, Verdict::kRuntimeError, type + ": " + value);
  results.back().termination_reason = {type, value};
  results.back().error_location = location;
}

}  // namespace

TEST_CASE("format_failures: groups crashes by type and location, and limits the groups",
          "[text_report]") {
  vector<TestResult> results;
  for (const char* message : {"a", "b", "c", "b"})
    add_result(results, Verdict::kWrongAnswer, message);
  add_crash(results, "KeyError", "felt", "a.py:1");
  add_crash(results, "KeyError", "cork", "a.py:1");
  add_crash(results, "KeyError", "felt", "a.py:2");
  add_crash(results, "IndexError", "7", "a.py:2");
  CHECK(format_failures(results, /*max_group_count=*/4) ==
        "FAILED f, cases 5, 6\n  KeyError: felt\n"
        "FAILED f, case 7: name\n  KeyError: felt\n"
        "FAILED f, case 8: name\n  IndexError: 7\n"
        "FAILED f, case 1: name\n  a\n"
        "FAILED f, cases 2-4\n  --only NUMBER shows the details\n");
}

TEST_CASE("format_summary: after a timeout, the next step runs the program on that case",
          "[text_report]") {
  vector<TestResult> results;
  add_result(results, Verdict::kOutputLimitExceeded, "");
  const NextStepCommands commands = {"build/", {"python3", "my ep.py", ""}};
  CHECK(format_summary(results, {}, commands) == vector<string>{"0 passed, 1 failed"});
  add_result(results, Verdict::kTimeLimitExceeded, "");
  results.back().test_case.arguments = {"$x"};
  CHECK(format_summary(results, {}, commands).at(0) ==
        "Next step: build/run-cases --input 2 f | python3 'my ep.py' '' '$x'");
}

}  // namespace grading::test
