// POSIX extended regular expressions. <regex> would add seconds to the compile time.
#pragma once

#include <regex.h>

#include "grading/util/strings.h"

namespace grading {

class Regex {
 public:
  // `flags` are regcomp()'s. Throws std::invalid_argument if `pattern` is not valid.
  explicit Regex(const string& pattern, int flags = REG_NEWLINE);
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;
  ~Regex() { regfree(&compiled_); }

  [[nodiscard]] bool has_match(const string& text) const;

  // Returns the first match in `text`, followed by its groups. Empty if there is no match.
  [[nodiscard]] vector<string> find_match(const string& text) const;

 private:
  regex_t compiled_{};
};

}  // namespace grading
