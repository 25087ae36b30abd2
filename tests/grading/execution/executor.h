// Runs an untrusted program as Moodle does: on a terminal, and within resource limits.
#pragma once

#include "grading/execution/environment.h"
#include "grading/execution/resource_limits.h"
#include "grading/execution/sandbox.h"

namespace grading {

struct ExecutionOptions {
  ResourceLimits limits = {};
  Environment environment = make_inherited_environment();
  optional<fs::path> directory = {};  // to run in, if not the current one; `sandbox` needs one
  NewFiles new_files = NewFiles::kDiscarded;  // if so, the program runs in a copy of `directory`
  const Sandbox* sandbox = nullptr;
};

struct ExecutionResult {
  ProcessResult process;
  optional<Resource> exceeded_limit;
  vector<size_t> prompt_sizes;  // of the output, before each of the last two input lines
  bool has_read_input = true;   // from the terminal
};

// In both of these, no process that `command` started outlives the call. They throw on an error of
// the grader or of the sandbox.

// Feeds `input` to the terminal with an InputFeeder.
ExecutionResult execute_on_terminal(const Command& command, const string& input,
                                    const ExecutionOptions& options = {});

// `command` reads from `input_fd`, and only its output goes to the terminal.
ExecutionResult execute_with_input(const Command& command, int input_fd,
                                   const ExecutionOptions& options = {});

}  // namespace grading
