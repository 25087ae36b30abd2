// Infers from a program's outputs which sections are correct, and why the others are wrong.
#pragma once

#include "grading/grader/cause.h"
#include "grading/grader/test_result.h"

namespace grading {

// The number of examined cases, and the number of those in which each section was correct.
struct CorrectCounts {
  size_t examined = 0;
  size_t predictions = 0;
  size_t matrices = 0;
  size_t accuracies = 0;
};

struct Diagnosis {
  optional<CorrectCounts> correct_counts;
  vector<Cause> causes;  // their summaries quote neither a case nor an output

  // Whether some predictions are wrong, and no catalogued fault reproduces them.
  bool has_unexplained_predictions = false;

  // Whether, in a failed case that ran to its end, the program printed Acuracia where the case
  // expects Accuracy, or the reverse, in any ASCII letter case.
  bool prints_other_edition_label = false;
};

// Returns an empty diagnosis unless `results` include a failed case of this exercise.
Diagnosis diagnose_results(const vector<TestResult>& results);

}  // namespace grading
