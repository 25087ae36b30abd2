// Runs a command through bubblewrap, with its own processes, network, IPC and writable directories.
#pragma once

#include "grading/execution/process.h"
#include "grading/util/directories.h"

namespace grading {

// Inside the sandbox, the working directory, and the directory from which that is filled.
constexpr const char* kSandboxWorkingDirectory = "/submission";
constexpr const char* kSandboxSourceDirectory = "/run/submission";

// Of these, the one that is nearest above a file decides. A path in both is private.
struct SandboxPolicy {
  Paths readable_paths;  // in addition to the system directories
  Paths private_paths;
};

// Whether the files that a command creates are copied out of the sandbox, as a compiler's must be.
enum class NewFiles { kDiscarded, kKept };

class Sandbox {
 public:
  // `init_program` is a program that calls run_sandbox_init(). Throws if bwrap is not on PATH.
  explicit Sandbox(const SandboxPolicy& policy, const fs::path& init_program = "/proc/self/exe");

  // Returns the command that runs `command` in a copy of `directory`. It must inherit
  // get_init_fd(), and `report_fd` for read_sandbox_report().
  [[nodiscard]] Command wrap_command(const Command& command, const fs::path& directory,
                                     NewFiles new_files, int report_fd) const;

  [[nodiscard]] int get_init_fd() const { return get_descriptor(init_file_); }

 private:
  File init_file_;  // run through its descriptor, so that it has no path in the sandbox
  Command bwrap_command_;
};

}  // namespace grading
