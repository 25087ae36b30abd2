// A pseudo-terminal like Moodle's: canonical, so that a read returns one line, and without echo.
#pragma once

#include "grading/util/files.h"

namespace grading {

class PseudoTerminal {
 public:
  PseudoTerminal();

  // Describes how the terminal would alter `input`, or returns nullopt if it would arrive intact.
  static optional<string> find_input_corruption(const string& input);

  // The descriptor for the program's standard streams.
  [[nodiscard]] int get_program_fd() const { return get_descriptor(program_end_); }

  // Returns how many bytes of `input` fitted in the terminal's buffer.
  [[nodiscard]] size_t write_input(std::string_view input) const;

  [[nodiscard]] bool has_unread_input() const;

  // Returns the number of bytes discarded.
  [[nodiscard]] size_t discard_unread_input() const;

  // Whether a process is blocked in read() on the terminal.
  [[nodiscard]] bool has_blocked_reader() const;

  // Returns the program's next output, or "" if there is none within `timeout_microseconds`.
  [[nodiscard]] string read_output(int timeout_microseconds) const;

 private:
  File controller_end_;
  File program_end_;
  File probe_end_;  // a second, non-blocking descriptor of the program's end
};

// Makes this process the leader of a new session, whose terminal is its standard output.
void start_terminal_session();

}  // namespace grading
