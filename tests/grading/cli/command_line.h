// Option parsing, error reporting and output that the three programs share.
#pragma once

#include <functional>
#include <stdexcept>

#include "grading/util/strings.h"

namespace grading {

constexpr int kExitError = 2;  // invalid arguments, or a job that could not be completed

// Its message is printed with the usage.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Invocation {
  string program_prefix;     // the directory in argv[0], as in "build/", or ""
  vector<string> arguments;  // before "--"
  vector<string> command;    // after "--"
};

struct Tool {
  string name;
  string usage;
  int (*run)(const Invocation& invocation);  // returns the exit status
  int failure_status = kExitError;           // if `run` throws
};

// The body of main(): handles --help, calls `tool.run`, and reports an exception.
int run_tool(const Tool& tool, int argc, char** argv);

constexpr bool kTakesValue = true;
constexpr bool kNoValue = false;

struct Option {
  string name;
  bool takes_value;
  std::function<void(const string& value)> apply;
};

// Applies each of `options` that occurs in `arguments`, and returns the positional arguments.
vector<string> parse_options(const vector<string>& arguments, const vector<Option>& options);

// Parses `text`, the value of `option`.
template <class Number>
Number parse_positive_number(const string& option, const string& text) {
  constexpr int kMaxValue = 1'000'000;
  const Number value = parse_number<Number>(text).value_or(0);
  if (value > 0 && value <= kMaxValue) return value;
  throw UsageError(option + " must be " + (std::integral<Number> ? "an integer" : "a number") +
                   " above 0 and at most " + to_string(kMaxValue) + ", found '" + text + "'");
}

// Writes `text` to standard output, and flushes it. Throws "cannot write `description`" on failure.
void print_output(const string& text, const string& description);

}  // namespace grading
