#include "grading/execution/sandbox_init.h"

#include <fcntl.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <sstream>
#include <stdexcept>

#include "grading/execution/pseudo_terminal.h"
#include "grading/execution/sandbox.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

ProcessResult run_in_working_directory(const Command& command) {
  // The command gets none of this process's descriptors, neither by exec nor through /proc.
  for (const fs::path& entry : list_directory("/proc/self/fd"))
    if (const int fd = std::stoi(entry.filename()); fd > STDERR_FILENO)
      fcntl(fd, F_SETFD, FD_CLOEXEC);
#ifdef __linux__
  prctl(PR_SET_DUMPABLE, 0);
#endif
  copy_directory(kSandboxSourceDirectory, kSandboxWorkingDirectory);
  const ProcessResult result =
      Process(command, STDIN_FILENO, STDOUT_FILENO, start_terminal_session).wait_for_exit();
  if (result.exit_code == 0 && access(kSandboxSourceDirectory, W_OK) == 0)  // NewFiles::kKept
    copy_directory(kSandboxWorkingDirectory, kSandboxSourceDirectory);
  return result;
}

}  // namespace

void run_sandbox_init(const Command& arguments) {
  try {
    const ProcessResult result = run_in_working_directory({arguments.begin() + 1, arguments.end()});
    dprintf(std::stoi(arguments[0]), "%d %d %f\n", result.exit_code, result.signal,
            result.peak_memory_mebibytes);
  } catch (const std::exception& error) {
    dprintf(STDERR_FILENO, "\n%s\n", error.what());
  }
  _exit(0);  // the kernel then kills every other process of the sandbox
}

void read_sandbox_report(const File& report, ProcessResult& result) {
  if (std::istringstream(read_to_end(report)) >> result.exit_code >> result.signal >>
      result.peak_memory_mebibytes)
    return;
  throw std::runtime_error(result.signal != 0 ? "the sandbox was killed"
                                              : truncate_for_display(get_last_line(result.output)));
}

}  // namespace grading
