#include "grading/execution/run_clock.h"

#include <stdexcept>

namespace grading {

void RunClock::advance_to(double elapsed_seconds) {
  constexpr double kMaxStepSeconds = 0.1;  // a longer step is a suspension, as by Ctrl-Z
  constexpr int kMaxWaitingSeconds = 300;
  const double step_seconds = std::min(elapsed_seconds - last_elapsed_seconds_, kMaxStepSeconds);
  last_elapsed_seconds_ = elapsed_seconds;
  seconds_ += step_seconds;
  unsuspended_seconds_ += step_seconds;
  if (unsuspended_seconds_ - seconds_ > kMaxWaitingSeconds)
    throw std::runtime_error("the machine is overloaded: a program waited " +
                             to_string(kMaxWaitingSeconds) + " s for a processor");
}

void RunClock::deduct_waiting(const ProcessTree& processes) {
  for (const fs::path& thread : processes.list_threads()) {
    const optional<ThreadTimes> times = read_thread_times(thread);
    if (!times) continue;
    const ThreadTimes previous = std::exchange(thread_times_[thread], *times);
    processor_seconds_ += times->running_seconds - previous.running_seconds;
    seconds_ -= times->waiting_seconds - previous.waiting_seconds;
  }
  seconds_ = std::max(seconds_, std::min(processor_seconds_, unsuspended_seconds_));
}

}  // namespace grading
