// The sandbox's first process. It fills the working directory, runs the command, and reports how
// that ended: bubblewrap itself gives the same status for exit(139) as for SIGSEGV.
#pragma once

#include "grading/execution/process.h"

namespace grading {

constexpr const char* kSandboxInitOption = "--sandbox-init";

// `arguments` follow kSandboxInitOption: the descriptor for the report, and then the command.
[[noreturn]] void run_sandbox_init(const Command& arguments);

// Replaces bubblewrap's exit status in `result` with the command's, from `report`. If the sandbox
// failed, there is no report, and this throws the last line of the output.
void read_sandbox_report(const File& report, ProcessResult& result);

}  // namespace grading
