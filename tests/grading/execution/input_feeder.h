// Writes an input to a terminal as Moodle does: line by line, and then ^D repeatedly.
//
// Moodle writes a line every 5 ms. Here a line comes sooner if the previous one has been read,
// which is many times as fast. The last two come only once the program waits for them, so that a
// prompt precedes its line whatever the machine's load.
#pragma once

#include "grading/execution/process_tree.h"
#include "grading/execution/pseudo_terminal.h"

namespace grading {

class InputFeeder {
 public:
  InputFeeder(std::string_view input, const PseudoTerminal& terminal, const ProcessTree& processes)
      : input_size_(input.size()),
        remaining_input_(input),
        terminal_(terminal),
        processes_(processes) {}

  [[nodiscard]] bool has_remaining_input() const { return !remaining_input_.empty(); }

  // Whether the next line is the last or the second to last.
  [[nodiscard]] bool is_near_end() const;

  // Whether the next line, or ^D, is due at `elapsed_seconds`.
  [[nodiscard]] bool is_ready(double elapsed_seconds);

  void write_next_line(double elapsed_seconds);

  [[nodiscard]] size_t get_written_size() const { return input_size_ - remaining_input_.size(); }

 private:
  [[nodiscard]] std::string_view get_next_line() const;

  size_t input_size_;
  std::string_view remaining_input_;
  const PseudoTerminal& terminal_;
  const ProcessTree& processes_;
  double last_write_seconds_ = 0;
  optional<double> empty_since_seconds_;  // when the program had read all that was written
};

}  // namespace grading
