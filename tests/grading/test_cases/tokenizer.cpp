#include "grading/test_cases/tokenizer.h"

#include <cctype>
#include <cstdlib>
#include <sstream>

namespace grading {
namespace {

// `measure_token` returns the size of the token that starts at an offset, or 0 if none does.
TextSpans tokenize_text(const string& text,
                        size_t (*measure_token)(const string& text, size_t offset)) {
  TextSpans spans;
  size_t line = 1;
  for (size_t offset = 0; offset < text.size();) {
    const size_t size = measure_token(text, offset);
    if (size > 0) spans.emplace_back(text.substr(offset, size), line, offset);
    if (text[offset] == '\n') ++line;
    offset += std::max(size, 1UZ);
  }
  return spans;
}

size_t measure_word(const string& text, size_t offset) {
  const auto is_word_byte = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte >= 0x80;
  };
  size_t end = offset;
  while (is_word_byte(text[end])) ++end;
  return end - offset;
}

// Measures a run that starts at a digit, sign or point, and may also hold e and E.
size_t measure_numeric_run(const string& text, size_t offset) {
  if (!std::string_view("0123456789+-.").contains(text[offset])) return 0;
  return std::min(text.find_first_not_of("0123456789+-.eE", offset), text.size()) - offset;
}

bool is_one_number(const string& token) {
  char* end = nullptr;
  static_cast<void>(std::strtod(token.c_str(), &end));
  return measure_numeric_run(token, 0) == token.size() && *end == '\0';  // not inf or 0x1
}

}  // namespace

TextSpans tokenize_lines(const string& text) {
  TextSpans spans;
  size_t offset = 0;
  for (const string& line : split_lines(text + '\n')) {
    spans.emplace_back(line, spans.size() + 1, offset);
    offset += line.size() + 1;
  }
  return spans;
}

TextSpans tokenize_words(const string& text) { return tokenize_text(text, measure_word); }

TextSpans tokenize_numbers(const string& text) {
  TextSpans spans = tokenize_text(text, measure_numeric_run);
  std::erase_if(spans, [](const TextSpan& span) { return !is_one_number(span.text); });
  return spans;
}

bool is_only_numbers(const string& text) {
  std::istringstream stream(replace_all(text, "*", " "));
  for (string token; stream >> token;)
    if (!is_one_number(token)) return false;
  return true;
}

Words get_lowercase_words(const TextSpans& spans) {
  Words words;
  for (const TextSpan& span : spans) words.push_back(to_lowercase(span.text));
  return words;
}

Words split_words(const string& text) { return get_lowercase_words(tokenize_words(text)); }

string get_enclosing_line(const TextSpan& span, const string& text) {
  const size_t newline = span.offset == 0 ? string::npos : text.rfind('\n', span.offset - 1);
  const size_t start = newline == string::npos ? 0 : newline + 1;
  const size_t end = std::min(text.find('\n', span.get_end_offset()), text.size());
  return text.substr(start, end - start);
}

}  // namespace grading
