// Runs an untrusted program as Moodle does: on a terminal, and within resource limits.
#pragma once

#include "grading/execution/environment.h"
#include "grading/execution/process.h"
#include "grading/execution/resource_limits.h"
#include "grading/execution/sandbox.h"

namespace grading {

struct ExecutionOptions {
  ResourceLimits limits = {};
  Environment environment = make_inherited_environment();
  optional<fs::path> working_directory = {};  // the current one, with no disk limit, if nullopt
  const Sandbox* sandbox = nullptr;
};

struct ExecutionResult {
  ProcessResult process;
  optional<Resource> exceeded_limit;
  vector<size_t> prompt_sizes;  // of the output, before each of the last two input lines
  bool has_unwritten_input = false;
};

// In each of these, no process that `command` started outlives the call.

// Feeds `input` to the terminal with an InputFeeder.
ExecutionResult execute_on_terminal(const Command& command, const string& input,
                                    const ExecutionOptions& options = {});

// Writes `input`, which must fit the terminal's buffer, before `command` starts.
ExecutionResult execute_with_buffered_input(const Command& command, const string& input,
                                            const ExecutionOptions& options = {});

// `command` reads from `input_fd`, and only its output goes to the terminal.
ExecutionResult execute_with_input(const Command& command, int input_fd,
                                   const ExecutionOptions& options = {});

}  // namespace grading
