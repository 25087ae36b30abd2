// Finds the three sections of a program's output, and checks their format.
#pragma once

#include "grading/grader/cause.h"
#include "grading/reference/stages.h"
#include "grading/test_cases/tokenizer.h"

namespace grading {

enum class OutputSection { kPredictions, kMatrix, kAccuracy };

// An error in the structure of an output, whatever its values.
struct FormatError {
  optional<OutputSection> section;  // nullopt if the error is in no single section
  Cause cause;
};

// A missing section is empty, and so are ambiguous predictions.
struct ParsedOutput {
  reference::Predictions predictions;
  Words matrix;
  string accuracy_label;  // the word before the accuracy, in lowercase
  Words accuracy;         // the digits before and after its decimal point
  vector<FormatError> format_errors;
};

// How to parse an output with more class names than blocks.
enum class SurplusNames { kAreAnError, kPrecedePredictions };

// Parses at most the last 32 KiB of `output`.
ParsedOutput parse_output(const string& output, const reference::Problem& problem,
                          SurplusNames surplus_names = SurplusNames::kAreAnError);

}  // namespace grading
