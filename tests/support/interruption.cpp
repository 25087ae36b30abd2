#include "support/interruption.h"

#include <unistd.h>

#include <fstream>

#include "grading/execution/resource_limits.h"
#include "grading/execution/signals.h"
#include "grading/util/directories.h"

namespace grading::test {

string get_sleep_marker() { return "60." + to_string(getpid()); }

size_t count_marked_processes() {
  require_proc_file_system();
  return ranges::count_if(list_directory("/proc"), [](const fs::path& process) {
    string command_line;
    std::getline(std::ifstream(process / "cmdline"), command_line);
    return command_line == join_strings({'\0'}, {"sleep", get_sleep_marker(), ""});
  });
}

bool wait_until(const std::function<bool()>& condition) {
  constexpr int kMaxAttempts = 2'000;
  constexpr int kIntervalMicroseconds = 10'000;
  for (int attempt = 0; attempt < kMaxAttempts && !condition(); ++attempt)
    usleep(kIntervalMicroseconds);
  return condition();
}

Process start_in_background(const Command& command, const File& output) {
  return {command, STDIN_FILENO, get_descriptor(output), [] {
            setpgid(0, 0);
            reset_signals();         // a test run in the background inherits some as ignored
            apply_process_limits();  // so SIGQUIT leaves no core file
          }};
}

string interrupt_command(const Command& command, int signal, size_t process_count) {
  const File output = make_temporary_file();
  const Process grader = start_in_background(command, output);
  CHECK(wait_until([&] { return count_marked_processes() == process_count; }));
  kill(grader.get_id(), signal);
  CHECK(grader.wait_for_exit().signal == signal);
  CHECK(wait_until([] { return count_marked_processes() == 0; }));
  return read_contents(output);
}

}  // namespace grading::test
