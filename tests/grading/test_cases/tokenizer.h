// Splits text into lines, words or numbers, as Moodle does.
#pragma once

#include "grading/util/strings.h"

namespace grading {

struct TextSpan {
  string text;
  size_t line;    // from 1
  size_t offset;  // of its first byte in the tokenized text

  [[nodiscard]] size_t get_end_offset() const { return offset + text.size(); }
};

using TextSpans = vector<TextSpan>;

// If `text` ends in a newline, the last line is empty.
TextSpans tokenize_lines(const string& text);

// A word is a run of letters, digits and non-ASCII bytes.
TextSpans tokenize_words(const string& text);

// A run of digits, signs, points and exponents that is not one number, such as 1-2, is discarded.
TextSpans tokenize_numbers(const string& text);

// Whether `text` holds nothing but numbers, whitespace and asterisks.
bool is_only_numbers(const string& text);

using Words = vector<string>;  // in lowercase

Words get_lowercase_words(const TextSpans& spans);
Words split_words(const string& text);

// Returns the line of `text` that contains `span`.
string get_enclosing_line(const TextSpan& span, const string& text);

}  // namespace grading
