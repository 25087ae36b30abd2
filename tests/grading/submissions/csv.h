// Reading and writing of CSV.
#pragma once

#include "grading/util/strings.h"

namespace grading {

constexpr std::string_view kFormulaStarts = "=+-@";

// Quotes `text` if it has a separator, a quote or a line break.
string quote_csv_field(const string& text);

// Returns a field that every spreadsheet reads as text, and never as a formula.
string escape_csv_field(const string& text);

// Returns the records of `text`, without empty ones and without trailing empty fields. The
// separator is the first comma or semicolon, since a spreadsheet may save either.
vector<vector<string>> parse_csv(const string& text);

}  // namespace grading
