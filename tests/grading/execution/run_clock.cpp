#include "grading/execution/run_clock.h"

#include <fstream>
#include <stdexcept>

namespace grading {

void RunClock::advance_to(double elapsed_seconds, bool waits_for_grader) {
  constexpr double kMaxStepSeconds = 0.1;  // a longer step is a suspension, as by Ctrl-Z
  constexpr int kMaxWaitingSeconds = 300;
  const double step_seconds = std::min(elapsed_seconds - last_elapsed_seconds_, kMaxStepSeconds);
  last_elapsed_seconds_ = elapsed_seconds;
  if (!waits_for_grader) seconds_ += step_seconds;
  unsuspended_seconds_ += step_seconds;
  if (unsuspended_seconds_ - seconds_ > kMaxWaitingSeconds)
    throw std::runtime_error("the machine is overloaded: a program waited " +
                             to_string(kMaxWaitingSeconds) + " s for a processor");
}

void RunClock::deduct_waiting(const Paths& threads) {
  for (const fs::path& thread : threads) {
    ThreadTimes times;
    if (!(std::ifstream(thread / "schedstat") >> times.running_nanoseconds >>
          times.waiting_nanoseconds))
      continue;  // it has ended
    const ThreadTimes previous = std::exchange(thread_times_[thread], times);
    processor_seconds_ += (times.running_nanoseconds - previous.running_nanoseconds) / 1e9;
    seconds_ -= (times.waiting_nanoseconds - previous.waiting_nanoseconds) / 1e9;
  }
  seconds_ = std::max(seconds_, std::min(processor_seconds_, unsuspended_seconds_));
}

}  // namespace grading
