// Starts a child process, and collects its result.
#pragma once

#include <sys/types.h>

#include <functional>

#include "grading/execution/command.h"
#include "grading/util/files.h"

namespace grading {

struct ProcessResult {
  string output;  // with standard error merged in, as on Moodle
  int exit_code = 0;
  int signal = 0;  // that terminated the process, or 0
  double elapsed_seconds = 0;
  double peak_memory_mebibytes = 0;
};

class Process {
 public:
  // Calls `prepare_child` in the child, directly before exec. Throws if either fails.
  Process(
      const Command& command, int input_fd, int output_fd,
      const std::function<void()>& prepare_child = [] {});

  [[nodiscard]] pid_t get_id() const { return id_; }
  [[nodiscard]] double get_elapsed_seconds() const;
  [[nodiscard]] bool has_exited() const;

  // Reaps the process. The result has no output.
  [[nodiscard]] ProcessResult wait_for_exit() const;

 private:
  double start_seconds_;
  pid_t id_ = 0;
};

}  // namespace grading
