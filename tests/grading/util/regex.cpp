#include "grading/util/regex.h"

#include <stdexcept>

namespace grading {

Regex::Regex(const string& pattern, int flags) {
  if (regcomp(&compiled_, pattern.c_str(), REG_EXTENDED | flags) != 0)
    throw std::invalid_argument("invalid regular expression " + pattern);
}

bool Regex::has_match(const string& text) const {
  return regexec(&compiled_, text.c_str(), 0, nullptr, 0) == 0;
}

vector<string> Regex::find_match(const string& text) const {
  vector<regmatch_t> spans(compiled_.re_nsub + 1);
  vector<string> groups;
  if (regexec(&compiled_, text.c_str(), spans.size(), spans.data(), 0) != 0) return groups;
  groups.reserve(spans.size());
  for (const auto [start, end] : spans)
    groups.push_back(start < 0 ? "" : text.substr(start, end - start));
  return groups;
}

}  // namespace grading
