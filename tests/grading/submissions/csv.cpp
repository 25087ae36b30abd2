#include "grading/submissions/csv.h"

#include "grading/util/escape.h"

namespace grading {

string quote_csv_field(const string& text) {
  if (text.find_first_of(",;\"\n") == string::npos) return text;
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

string escape_csv_field(const string& text) {
  string field;
  bool is_at_field_start = true;  // in a locale with decimal commas, also after a semicolon
  for (const char byte : escape_text(text)) {
    if (is_at_field_start && kFormulaStarts.contains(byte)) field += '\'';
    if (byte != ' ' && byte != '"') is_at_field_start = byte == ';';
    field += byte;
  }
  return quote_csv_field(field);
}

vector<vector<string>> parse_csv(const string& text) {
  const char separator = text.find(';') < text.find(',') ? ';' : ',';
  vector<vector<string>> records;
  vector<string> fields(1);
  bool is_quoted = false;
  char previous = 0;
  for (const char byte : normalise_line_endings(replace_all(text, kByteOrderMark, "")) + '\n') {
    if (byte == '"') {
      is_quoted = !is_quoted;
      if (is_quoted && previous == '"') fields.back() += byte;
    } else if (is_quoted || (byte != separator && byte != '\n')) {
      fields.back() += byte;
    } else if (byte == separator) {
      fields.emplace_back();
    } else {
      for (string& field : fields) field = trim_whitespace(field);
      while (!fields.empty() && fields.back().empty()) fields.pop_back();
      if (!fields.empty()) records.push_back(fields);
      fields = {""};
    }
    previous = byte;
  }
  if (is_quoted) records.push_back({join_strings({separator}, fields)});  // an unclosed quote
  return records;
}

}  // namespace grading
