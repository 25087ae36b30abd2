#include "grading/cli/progress.h"

#include <unistd.h>

#include <cstdio>

namespace grading {

void ProgressLine::show_text(const std::string& text) {
  if (text == text_ || isatty(STDERR_FILENO) == 0) return;
  clear_text();
  std::fputs(text.c_str(), stderr);
  text_ = text;
}

void ProgressLine::clear_text() {
  if (!text_.empty()) std::fprintf(stderr, "\r%*s\r", static_cast<int>(text_.size()), "");
  text_.clear();
}

}  // namespace grading
