#include "grading/execution/executor.h"

#include <fcntl.h>
#include <unistd.h>

#include <stdexcept>

#include "grading/execution/input_feeder.h"
#include "grading/execution/run_clock.h"
#include "grading/execution/sandbox_init.h"
#include "grading/execution/signals.h"

namespace grading {
namespace {

// One run of a program: feeds its input, collects its output and enforces its limits.
class Execution {
 public:
  Execution(const PseudoTerminal& terminal, const string& input, const ExecutionOptions& options)
      : terminal_(terminal), options_(options), feeder_(input, terminal, processes_) {}

  ExecutionResult run_program(const Command& command, int input_fd) {
    if (options_.sandbox != nullptr) {
      run_in_sandbox(command, input_fd, *options_.sandbox);
    } else {
      run_without_sandbox(command, input_fd);
    }
    check_memory_usage(result_.process.peak_memory_mebibytes);
    result_.has_read_input = terminal_.discard_unread_input() < feeder_.get_written_size();
    return result_;
  }

 private:
  void run_in_sandbox(const Command& command, int input_fd, const Sandbox& sandbox) {
    Pipe report = make_pipe();
    const int report_fd = get_descriptor(report.write_end);
    const fs::path directory = options_.directory.value_or("");
    run_process(sandbox.wrap_command(command, directory, options_.new_files, report_fd), input_fd,
                [&] {
                  setsid();
                  for (const int fd : {sandbox.get_init_fd(), report_fd}) fcntl(fd, F_SETFD, 0);
                });
    report.write_end.reset();
    if (!result_.exceeded_limit) read_sandbox_report(report.read_end, result_.process);
  }

  void run_without_sandbox(const Command& command, int input_fd) {
    optional<fs::path> directory = options_.directory;
    if (directory && options_.new_files == NewFiles::kDiscarded) {
      directory = directory_copy_.emplace(directory->parent_path()).get_path();
      copy_directory(options_.directory.value_or(""), *directory);
    }
    run_process(command, input_fd, [&] {
      start_terminal_session();
      if (!directory) return;
      fs::current_path(*directory);
      for (const char* name : {"HOME", "TMPDIR"}) setenv(name, directory->c_str(), 1);
      apply_file_size_limit();
    });
  }

  // `prepare_child` must make the child the leader of a process group.
  void run_process(const Command& command, int input_fd,
                   const std::function<void()>& prepare_child) {
    const Process process(command, input_fd, terminal_.get_program_fd(), [&] {
      reset_signals();
      apply_process_limits();
      replace_environment(options_.environment);
      prepare_child();
    });
    processes_.bind_process_group(process.get_id());
    monitor_process(process);
    kill(-process.get_id(), SIGKILL);
    result_.process = process.wait_for_exit();
    if (DeferredSignals::has_pending_signal()) throw std::runtime_error("interrupted by a signal");
    collect_output(/*timeout_microseconds=*/0);
    result_.process.output = std::move(output_);
  }

  // Returns once `process` exits, exceeds a limit, or a signal is pending.
  void monitor_process(const Process& process) {
    constexpr double kSampleIntervalSeconds = 0.05;
    double next_sample_seconds = kSampleIntervalSeconds;
    double last_read_seconds = 0;
    while (!result_.exceeded_limit && !process.has_exited() &&
           !DeferredSignals::has_pending_signal()) {
      const double elapsed_seconds = process.get_elapsed_seconds();
      const bool is_due = feeder_.is_ready(clock_.get_seconds());
      clock_.advance_to(elapsed_seconds,
                        /*waits_for_grader=*/is_due && feeder_.has_remaining_input());
      if (is_due && !terminal_.has_unread_input()) last_read_seconds = elapsed_seconds;
      if (is_due) feed_line();
      if (elapsed_seconds >= next_sample_seconds) {
        clock_.deduct_waiting(processes_.list_threads());
        check_limit(Resource::kTime, clock_.get_seconds() > options_.limits.timeout_seconds);
        check_memory_usage(processes_.sample_resident_mebibytes());
        next_sample_seconds = elapsed_seconds + kSampleIntervalSeconds;
      }
      // Polls often while the program is reading, and leaves it the processor while it computes.
      const double idle_microseconds = (elapsed_seconds - last_read_seconds) * 1e6;
      collect_output(static_cast<int>(std::clamp(idle_microseconds / 4, 20.0, 1000.0)));
    }
  }

  void feed_line() {
    if (feeder_.is_near_end()) {
      collect_output(/*timeout_microseconds=*/0);
      result_.prompt_sizes.push_back(output_.size());
    }
    feeder_.write_next_line(clock_.get_seconds());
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

  void check_limit(Resource resource, bool is_exceeded) {
    if (is_exceeded && !result_.exceeded_limit) result_.exceeded_limit = resource;
  }

  const PseudoTerminal& terminal_;
  const ExecutionOptions& options_;
  DeferredSignals deferred_signals_;  // destroyed after `processes_`, so those are killed first
  optional<TemporaryDirectory> directory_copy_;
  ProcessTree processes_;
  InputFeeder feeder_;
  RunClock clock_;
  ExecutionResult result_;
  string output_;
};

}  // namespace

ExecutionResult execute_on_terminal(const Command& command, const string& input,
                                    const ExecutionOptions& options) {
  const PseudoTerminal terminal;
  return Execution(terminal, input, options).run_program(command, terminal.get_program_fd());
}

ExecutionResult execute_with_input(const Command& command, int input_fd,
                                   const ExecutionOptions& options) {
  const PseudoTerminal terminal;
  return Execution(terminal, /*input=*/"", options).run_program(command, input_fd);
}

}  // namespace grading
