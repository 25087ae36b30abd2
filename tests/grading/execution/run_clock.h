// The time that counts towards a timeout: the wall time, less that spent waiting for a processor.
#pragma once

#include <map>

#include "grading/util/directories.h"

namespace grading {

class RunClock {
 public:
  [[nodiscard]] double get_seconds() const { return seconds_; }

  // Advances the clock to `elapsed_seconds` of wall time. The step does not count if the program
  // `waits_for_grader` to write its input. Throws if it has waited too long to get a verdict.
  void advance_to(double elapsed_seconds, bool waits_for_grader);

  // Deducts what `threads`, directories in /proc, have waited since the previous call. Threads wait
  // concurrently, so the clock never falls below their processor time, up to the wall time.
  void deduct_waiting(const Paths& threads);

 private:
  struct ThreadTimes {
    double running_nanoseconds = 0;
    double waiting_nanoseconds = 0;
  };

  double seconds_ = 0;
  double unsuspended_seconds_ = 0;
  double last_elapsed_seconds_ = 0;
  double processor_seconds_ = 0;
  std::map<fs::path, ThreadTimes> thread_times_;  // at the previous call of deduct_waiting()
};

}  // namespace grading
