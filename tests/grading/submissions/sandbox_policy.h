// What the sandbox shows to a submission, and what it hides.
#pragma once

#include "grading/execution/sandbox.h"
#include "grading/toolchains/toolchain.h"

namespace grading {

// Throws, with bubblewrap's error and the remedy, unless a sandbox can run a program.
void require_sandbox_support();

// Returns the instructor's directories, the system's files that only this user may read, and any
// lbp-knn on PATH or beside this program, which would solve the exercise for a submission.
Paths list_private_paths();

SandboxPolicy make_sandbox_policy(const Toolchain& toolchain, const Paths& private_paths);

}  // namespace grading
