// Signal handling for processes that must clean up before they terminate.
#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace grading {

// Restores the default action of every signal, and unblocks them all.
void reset_signals();

// While an instance exists, a terminating signal is only recorded. The destructor restores the
// previous handlers and raises the recorded signal. Ignored signals, as under nohup, stay ignored.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();

  static bool has_pending_signal();

 private:
  std::vector<std::pair<int, void (*)(int)>> previous_handlers_;
};

}  // namespace grading
