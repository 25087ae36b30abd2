#include "grading/reference/edition.h"

namespace reference {
namespace {

// Replaces `from` with `to` in the last line of `text` that starts with `from`, if there is one.
string replace_line_prefix(string text, const string& from, const string& to) {
  const size_t newline = text.rfind('\n' + from);
  return newline == string::npos ? text : text.replace(newline + 1, from.size(), to);
}

}  // namespace

const Edition* find_edition_by_label(const string& label) {
  for (const Edition& edition : kEditions)
    if (grading::to_lowercase(label) == grading::to_lowercase(edition.accuracy_label))
      return &edition;
  return nullptr;
}

string translate_input(const string& input, const Edition& edition) {
  return replace_line_prefix(input, kEnglishEdition.euclidean_name, edition.euclidean_name);
}

string replace_accuracy_label(const string& output, const string& label) {
  return replace_line_prefix(output, kEnglishEdition.accuracy_label, label);
}

}  // namespace reference
