#include "grading/util/strings.h"

#include <cctype>
#include <iomanip>
#include <ranges>
#include <sstream>

namespace grading {

vector<string> split_lines(const string& text) {
  vector<string> lines = split_string(text, '\n');
  if (text.ends_with('\n')) lines.pop_back();
  return lines;
}

vector<string> split_string(const string& text, char separator) {
  return text | std::views::split(separator) | ranges::to<vector<string>>();
}

vector<string> split_arguments(const string& text) {
  std::istringstream stream(text);
  vector<string> arguments;
  for (string argument;
       stream >> std::ws && stream >> std::quoted(argument, stream.peek() == '\'' ? '\'' : '"');)
    arguments.push_back(argument);
  return arguments;
}

string join_strings(const string& separator, const vector<string>& strings) {
  return strings | std::views::join_with(separator) | ranges::to<string>();
}

string join_line(const vector<string>& fields, char separator) {
  return join_strings({separator}, fields) + '\n';
}

string prefix_lines(const string& prefix, const vector<string>& lines) {
  string text;
  for (const string& line : lines) text += prefix + line + '\n';
  return text;
}

string replace_all(string text, const string& from, const string& to) {
  for (size_t offset = text.find(from); offset != string::npos;
       offset = text.find(from, offset + to.size()))
    text.replace(offset, from.size(), to);
  return text;
}

string to_lowercase(string text) {
  for (char& byte : text) byte = static_cast<char>(std::tolower(byte & 0xFF));
  return text;
}

string capitalise_word(string word) {
  if (!word.empty()) word[0] = static_cast<char>(std::toupper(word[0] & 0xFF));
  return word;
}

string trim_whitespace(string text) {
  text.erase(text.find_last_not_of(kWhitespace) + 1);
  return text.erase(0, text.find_first_not_of(kWhitespace));
}

string strip_trailing_newlines(string text) { return text.erase(text.find_last_not_of('\n') + 1); }

string get_last_line(const string& text) {
  const string trimmed = trim_whitespace(text);
  return trimmed.substr(trimmed.rfind('\n') + 1);
}

string normalise_line_endings(string text) {
  if (!text.contains('\n')) ranges::replace(text, '\r', '\n');
  std::erase(text, '\r');
  return text;
}

}  // namespace grading
