// Confines a program to the system's files, its toolchain and its working directory, with Linux's
// Landlock and seccomp. Neither needs a privilege.
#pragma once

#include "grading/util/directories.h"
#include "grading/util/files.h"

namespace grading {

struct SandboxPolicy {
  Paths readable_paths;  // in addition to the system directories

  // Unreadable even if they lie beneath a readable directory. Readable paths beneath them stay so.
  Paths private_paths;
};

// Throws, with the reason, if this kernel cannot enforce a sandbox.
void require_sandbox_support();

// Returns the paths beneath /etc that other users cannot read, such as /etc/shadow.
Paths find_private_system_paths();

class Sandbox {
 public:
  // `working_directory` is the only writable directory.
  Sandbox(const SandboxPolicy& policy, const fs::path& working_directory);

  // Irreversibly confines this process, whose standard output is its terminal, and its descendants.
  void confine_process() const;

 private:
  File ruleset_;
};

}  // namespace grading
