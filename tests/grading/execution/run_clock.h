// The time that counts towards a timeout: the wall time, less that spent waiting for a processor.
#pragma once

#include <map>

#include "grading/execution/process_tree.h"

namespace grading {

class RunClock {
 public:
  [[nodiscard]] double get_seconds() const { return seconds_; }

  // Advances the clock to `elapsed_seconds` of wall time. Throws if the program has waited so long
  // that it can get no verdict.
  void advance_to(double elapsed_seconds);

  // Deducts what the threads of `processes` have waited since the previous call. Threads wait
  // concurrently, so the clock never falls below their processor time, up to the wall time.
  void deduct_waiting(const ProcessTree& processes);

  void deduct_seconds(double seconds) { seconds_ -= seconds; }

 private:
  double seconds_ = 0;
  double unsuspended_seconds_ = 0;
  double last_elapsed_seconds_ = 0;
  double processor_seconds_ = 0;
  std::map<fs::path, ThreadTimes> thread_times_;  // at the previous call of deduct_waiting()
};

}  // namespace grading
