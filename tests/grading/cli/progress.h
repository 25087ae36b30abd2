// A status line on standard error, shown only on a terminal.
#pragma once

#include <string>

namespace grading {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear_text(); }

  // Replaces the line with `text`.
  void show_text(const std::string& text);

  // Must be called before anything else is printed.
  void clear_text();

 private:
  std::string text_;
};

}  // namespace grading
