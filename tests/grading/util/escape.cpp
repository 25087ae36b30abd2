#include "grading/util/escape.h"

#include <format>

namespace grading {
namespace {

constexpr size_t kMaxNameBytes = 100;
constexpr size_t kMaxDisplayBytes = 300;

string truncate_text(const string& text, size_t max_bytes) {
  constexpr size_t kMaxContinuationBytes = 3;
  const auto is_continuation_byte = [](char byte) { return (byte & 0xC0) == 0x80; };  // of UTF-8
  size_t end = std::min(max_bytes, text.size());
  while (end < max_bytes + kMaxContinuationBytes && is_continuation_byte(text[end])) ++end;
  return escape_text(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

}  // namespace

string escape_text(const string& text) {
  const string literal = std::format("{:?}", text);
  string escaped;  // `literal` without its quotes, and with " and \ unescaped
  for (size_t index = 1; index + 1 < literal.size(); ++index) {
    const char next = literal[index + 1];
    if (literal[index] == '\\' && (next == '"' || next == '\\')) ++index;
    escaped += literal[index];
  }
  return escaped;
}

string truncate_for_display(const string& text) { return truncate_text(text, kMaxDisplayBytes); }
string truncate_name(const string& name) { return truncate_text(name, kMaxNameBytes); }

string quote_for_display(const string& text) { return '\'' + truncate_for_display(text) + '\''; }

}  // namespace grading
