#include "grading/execution/input_feeder.h"

namespace grading {

std::string_view InputFeeder::get_next_line() const {
  const size_t newline = remaining_input_.find('\n');
  return remaining_input_.substr(0, newline == string::npos ? newline : newline + 1);
}

bool InputFeeder::is_near_end() const {
  const std::string_view later_lines = remaining_input_.substr(get_next_line().size());
  return has_remaining_input() &&
         (later_lines.empty() || later_lines.find('\n') >= later_lines.size() - 1);
}

bool InputFeeder::is_ready(double elapsed_seconds) {
  constexpr double kMoodleIntervalSeconds = 0.005;
  constexpr double kMaxWaitSeconds = 0.5;  // for a program that polls without blocking
  const bool is_empty = !terminal_.has_unread_input();
  if (has_remaining_input() && !is_near_end())
    return is_empty || elapsed_seconds >= last_write_seconds_ + kMoodleIntervalSeconds;
  if (!is_empty) return false;
  if (terminal_.has_blocked_reader()) return true;

  if (!empty_since_seconds_) empty_since_seconds_ = elapsed_seconds;
  const double waited_seconds = elapsed_seconds - *empty_since_seconds_;
  if (waited_seconds < kMoodleIntervalSeconds) return false;
  return !has_remaining_input() || waited_seconds > kMaxWaitSeconds || processes_.is_polling();
}

void InputFeeder::write_next_line(double elapsed_seconds) {
  constexpr const char* kEndOfFile = "\x04";
  last_write_seconds_ = elapsed_seconds;
  empty_since_seconds_.reset();
  if (has_remaining_input()) {
    remaining_input_.remove_prefix(terminal_.write_input(get_next_line()));
  } else {
    static_cast<void>(terminal_.write_input(kEndOfFile));  // it is repeated anyway
  }
}

}  // namespace grading
