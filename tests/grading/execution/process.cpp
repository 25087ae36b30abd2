#include "grading/execution/process.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <stdexcept>

#include "grading/util/system_error.h"

namespace grading {
namespace {

double read_clock_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Replaces this process with `command`. Returns the error message if that fails.
string exec_command(const Command& command, int input_fd, int output_fd,
                    const std::function<void()>& prepare_child) {
  try {
    check_system_call(dup2(input_fd, STDIN_FILENO) != -1 && dup2(output_fd, STDOUT_FILENO) != -1 &&
                          dup2(output_fd, STDERR_FILENO) != -1,
                      "redirect the standard streams");
    prepare_child();
    vector<char*> arguments;
    for (const string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());
    throw_system_error("run " + command[0]);
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

Process::Process(const Command& command, int input_fd, int output_fd,
                 const std::function<void()>& prepare_child)
    : start_seconds_(read_clock_seconds()) {
  Pipe error_pipe = make_pipe();  // a successful exec closes it, and a failure writes a message
  id_ = fork();
  check_system_call(id_ != -1, "fork");
  if (id_ == 0) {
    const string error = exec_command(command, input_fd, output_fd, prepare_child);
    std::fputs(error.c_str(), error_pipe.write_end.get());
    error_pipe.write_end.reset();
    _exit(127);
  }
  error_pipe.write_end.reset();
  const string error = read_to_end(error_pipe.read_end);
  if (error.empty()) return;
  waitpid(id_, nullptr, 0);
  throw std::runtime_error(error);
}

double Process::get_elapsed_seconds() const { return read_clock_seconds() - start_seconds_; }

bool Process::has_exited() const {
  siginfo_t information{};
  check_system_call(waitid(P_PID, id_, &information, WEXITED | WNOHANG | WNOWAIT) == 0,
                    "poll the program");
  return information.si_pid != 0;
}

ProcessResult Process::wait_for_exit() const {
#ifdef __APPLE__
  constexpr double kMaxRssUnitsPerMebibyte = 1 << 20;
#else
  constexpr double kMaxRssUnitsPerMebibyte = 1 << 10;
#endif
  int status = 0;
  rusage usage{};
  check_system_call(wait4(id_, &status, 0, &usage) == id_, "wait for the program");
  return {.output = {},
          .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          .elapsed_seconds = get_elapsed_seconds(),
          .peak_memory_mebibytes = static_cast<double>(usage.ru_maxrss) / kMaxRssUnitsPerMebibyte};
}

}  // namespace grading
