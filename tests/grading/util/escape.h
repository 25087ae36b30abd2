// Escapes and truncates untrusted text for display.
#pragma once

#include "grading/util/strings.h"

namespace grading {

// Returns valid UTF-8. Control characters, invisible characters and invalid bytes are escaped.
string escape_text(const string& text);

// Escapes `text`, after truncating it at a character boundary near 300 bytes.
string truncate_for_display(const string& text);

// As truncate_for_display(), near 100 bytes.
string truncate_name(const string& name);

// As truncate_for_display(), in single quotes.
string quote_for_display(const string& text);

}  // namespace grading
