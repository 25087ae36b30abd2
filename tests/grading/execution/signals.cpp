#include "grading/execution/signals.h"

namespace grading {
namespace {

volatile std::sig_atomic_t pending_signal = 0;

void record_signal(int signal) { pending_signal = signal; }

}  // namespace

void reset_signals() {
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  sigset_t no_signals;
  sigemptyset(&no_signals);
  sigprocmask(SIG_SETMASK, &no_signals, nullptr);
}

DeferredSignals::DeferredSignals() {
  for (const int signal : {SIGINT, SIGHUP, SIGQUIT, SIGTERM}) {
    const auto previous_handler = std::signal(signal, record_signal);
    if (previous_handler == SIG_IGN) std::signal(signal, SIG_IGN);
    previous_handlers_.emplace_back(signal, previous_handler);
  }
}

DeferredSignals::~DeferredSignals() {
  for (const auto& [signal, handler] : previous_handlers_) std::signal(signal, handler);
  if (has_pending_signal()) std::raise(pending_signal);
}

bool DeferredSignals::has_pending_signal() { return pending_signal != 0; }

}  // namespace grading
