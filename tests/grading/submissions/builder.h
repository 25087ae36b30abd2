// Builds one candidate program of a submission as Moodle VPL does.
#pragma once

#include <expected>

#include "grading/execution/executor.h"
#include "grading/grader/cause.h"
#include "grading/submissions/submission.h"
#include "grading/toolchains/languages.h"

namespace grading {

struct BuildRequest {
  const Submission& submission;
  string main_file;
  Language language;
  Command tool;                // the toolchain's command
  fs::path working_directory;  // holds a copy of the submission
  ExecutionOptions execution;  // for the compiler, apart from its limits
};

struct CompileError {
  Cause cause;
  string compiler_output = {};
};

// Returns the command that runs the program in the working directory.
std::expected<Command, CompileError> build_program(const BuildRequest& request);

}  // namespace grading
