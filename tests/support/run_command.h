// Runs a trusted command with no limits, and collects its output.
#pragma once

#include "grading/execution/process.h"

namespace grading {

// The output, with standard error merged in, is redirected to a file.
ProcessResult run_command(const Command& command, const File& input);
ProcessResult run_command(const Command& command, const string& input = "");

}  // namespace grading
