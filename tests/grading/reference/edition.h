// The two editions of the exercise, which differ in two words.
#pragma once

#include "grading/reference/problem.h"

namespace reference {

struct Edition {
  const char* language_code;
  const char* language_name;
  const char* euclidean_name;
  const char* accuracy_label;
};

constexpr Edition kEnglishEdition = {"en", "English", "euclidean", "Accuracy"};
constexpr Edition kPortugueseEdition = {"pt", "Portuguese", "euclidiana", "Acuracia"};
inline constexpr std::array kEditions = {kEnglishEdition, kPortugueseEdition};

// Returns the edition whose accuracy label is `label` in any ASCII letter case, or null.
const Edition* find_edition_by_label(const string& label);

// These take the English text of InputSpec::format_input(), and of format_output().
string translate_input(const string& input, const Edition& edition);
string replace_accuracy_label(const string& output, const string& label);

}  // namespace reference
