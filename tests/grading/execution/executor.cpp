#include "grading/execution/executor.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <stdexcept>

#include "grading/execution/disk_usage.h"
#include "grading/execution/input_feeder.h"
#include "grading/execution/signals.h"

namespace grading {
namespace {

// Runs in the child, whose standard output is already the terminal.
void prepare_child_process(const ExecutionOptions& options) {
  setsid();
  ioctl(STDOUT_FILENO, TIOCSCTTY, 0);
  reset_signals();
  apply_process_limits();
  replace_environment(options.environment);
  if (options.working_directory) {
    fs::current_path(*options.working_directory);
    apply_file_size_limit(options.limits);
  }
  if (options.sandbox != nullptr) options.sandbox->confine_process();
}

// One run of a program: feeds its input, collects its output and enforces its limits.
class Execution {
 public:
  Execution(const PseudoTerminal& terminal, const ExecutionOptions& options)
      : terminal_(terminal), options_(options) {}

  ExecutionResult run_program(const Command& command, int input_fd, const string& terminal_input) {
    check_disk_usage();  // an earlier run may have filled the working directory
    if (result_.exceeded_limit) return result_;

    const Process process(command, input_fd, terminal_.get_program_fd(),
                          [&] { prepare_child_process(options_); });
    processes_.bind_process_group(process.get_id());
    InputFeeder feeder(terminal_input, terminal_, processes_);
    monitor_process(process, feeder);
    kill(-process.get_id(), SIGKILL);
    result_.process = process.wait_for_exit();
    if (DeferredSignals::has_pending_signal()) throw std::runtime_error("interrupted by a signal");

    collect_output(/*timeout_microseconds=*/0);
    check_memory_usage(result_.process.peak_memory_mebibytes);
    check_disk_usage();
    result_.process.output = std::move(output_);
    result_.has_unwritten_input = feeder.has_remaining_input();
    return result_;
  }

 private:
  // Returns once `process` exits, exceeds a limit, or a signal is pending.
  void monitor_process(const Process& process, InputFeeder& feeder) {
    constexpr double kSampleIntervalSeconds = 0.01;
    double next_sample_seconds = kSampleIntervalSeconds;
    while (!result_.exceeded_limit && !process.has_exited() &&
           !DeferredSignals::has_pending_signal()) {
      advance_clock(process.get_elapsed_seconds());
      if (feeder.is_ready(active_seconds_)) feed_line(feeder);
      collect_output(get_poll_microseconds(feeder));
      if (active_seconds_ < next_sample_seconds) continue;
      check_memory_usage(processes_.sample_resident_mebibytes());
      check_disk_usage();
      next_sample_seconds = active_seconds_ + kSampleIntervalSeconds;
    }
  }

  // Polls often while the program is reading, and leaves it the processor while it computes.
  [[nodiscard]] int get_poll_microseconds(const InputFeeder& feeder) const {
    const double idle_microseconds = (active_seconds_ - feeder.get_last_write_seconds()) * 1e6;
    return static_cast<int>(std::clamp(idle_microseconds / 4, 20.0, 1000.0));
  }

  // A long step means that this process was suspended, as by Ctrl-Z, which does not count.
  void advance_clock(double elapsed_seconds) {
    constexpr double kMaxStepSeconds = 0.1;
    active_seconds_ += std::min(elapsed_seconds - last_elapsed_seconds_, kMaxStepSeconds);
    last_elapsed_seconds_ = elapsed_seconds;
    check_limit(Resource::kTime, active_seconds_ > options_.limits.timeout_seconds);
  }

  void feed_line(InputFeeder& feeder) {
    if (feeder.is_near_end()) {
      collect_output(/*timeout_microseconds=*/0);
      result_.prompt_sizes.push_back(output_.size());
    }
    feeder.write_next_line(active_seconds_);
  }

  // Appends all available output, after waiting up to `timeout_microseconds` for its first byte.
  void collect_output(int timeout_microseconds) {
    const size_t max_bytes = options_.limits.max_output_kibibytes << 10;
    while (output_.size() <= max_bytes) {
      const string chunk = terminal_.read_output(std::exchange(timeout_microseconds, 0));
      if (chunk.empty()) break;
      output_ += chunk;
    }
    check_limit(Resource::kOutput, output_.size() > max_bytes);
  }

  void check_memory_usage(double mebibytes) {
    check_limit(Resource::kMemory,
                mebibytes > static_cast<double>(options_.limits.max_memory_gibibytes << 10));
  }

  void check_disk_usage() {
    if (!options_.working_directory) return;
    check_limit(Resource::kDisk,
                exceeds_disk_limit(*options_.working_directory, processes_.list_processes(),
                                   options_.limits.max_disk_mebibytes << 20));
  }

  void check_limit(Resource resource, bool is_exceeded) {
    if (is_exceeded && !result_.exceeded_limit) result_.exceeded_limit = resource;
  }

  const PseudoTerminal& terminal_;
  const ExecutionOptions& options_;
  DeferredSignals deferred_signals_;  // destroyed after `processes_`, so those are killed first
  ProcessTree processes_;
  ExecutionResult result_;
  string output_;
  double active_seconds_ = 0;
  double last_elapsed_seconds_ = 0;
};

}  // namespace

ExecutionResult execute_on_terminal(const Command& command, const string& input,
                                    const ExecutionOptions& options) {
  const PseudoTerminal terminal;
  return Execution(terminal, options).run_program(command, terminal.get_program_fd(), input);
}

ExecutionResult execute_with_buffered_input(const Command& command, const string& input,
                                            const ExecutionOptions& options) {
  const PseudoTerminal terminal;
  const size_t written_size = terminal.write_input(input + "\x04");  // ^D
  return Execution(terminal, options)
      .run_program(command, terminal.get_program_fd(),
                   input.substr(std::min(written_size, input.size())));
}

ExecutionResult execute_with_input(const Command& command, int input_fd,
                                   const ExecutionOptions& options) {
  const PseudoTerminal terminal;
  return Execution(terminal, options).run_program(command, input_fd, /*terminal_input=*/"");
}

}  // namespace grading
