// Splitting, joining, parsing and formatting of strings.
#pragma once

#include <array>
#include <charconv>
#include <cstdio>
#include <optional>
#include <string>

#include "grading/util/vectors.h"

namespace grading {

using std::optional, std::size_t, std::string, std::to_string;

constexpr const char* kWhitespace = " \t\r\n";
constexpr const char* kByteOrderMark = "\xEF\xBB\xBF";

// Splits `text` at LF. A trailing LF adds no empty line.
vector<string> split_lines(const string& text);

// Keeps empty fields. An empty `text` has none.
vector<string> split_string(const string& text, char separator);

// Splits `text` into command arguments at whitespace, except within single or double quotes.
vector<string> split_arguments(const string& text);

string join_strings(const string& separator, const vector<string>& strings);

// Joins `fields` with `separator`, and appends a newline.
string join_line(const vector<string>& fields, char separator = ' ');

// Returns `lines`, each with `prefix` and a newline.
string prefix_lines(const string& prefix, const vector<string>& lines);

string replace_all(string text, const string& from, const string& to);

// These convert ASCII letters only.
string to_lowercase(string text);
string capitalise_word(string word);

string trim_whitespace(string text);
string strip_trailing_newlines(string text);

// Returns the last line of `text` that is not blank, or "".
string get_last_line(const string& text);

// Removes every CR, as Moodle does. If `text` has no LF, each CR becomes an LF instead.
string normalise_line_endings(string text);

// Returns nullopt unless all of `text` is one number in the range of `Number`.
template <class Number>
optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Formats `value` with the printf format `format`. Students' programs use such formats, and
// std::format would add seconds to the compile time of every file.
template <class Number>
string format_number(const char* format, Number value) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), format, value);
  return text.data();
}

}  // namespace grading
