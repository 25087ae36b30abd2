// Pairs each small case of this exercise with the program's parsed output.
#pragma once

#include "grading/diagnosis/output_parser.h"
#include "grading/grader/test_result.h"
#include "grading/reference/solver.h"

namespace grading {

// With fewer observations, different faults give the same outputs by chance.
constexpr size_t kMinObservations = 10;

struct Observation {
  reference::Problem problem;
  vector<reference::Classification> expected_classifications;  // by block
  reference::Predictions expected_predictions;
  string expected_label;  // of the accuracy, in lowercase
  ParsedOutput actual;
  bool is_accepted = false;
  bool has_completed = false;

  [[nodiscard]] bool has_correct_predictions() const;

  // Whether no two blocks have different actual predictions.
  [[nodiscard]] bool has_constant_predictions() const;

  // Whether the section is what `pipeline` computes from the actual predictions or, if those could
  // not be parsed, from the expected ones.
  [[nodiscard]] bool has_consistent_matrix(const reference::Pipeline& pipeline = {}) const;
  [[nodiscard]] bool has_consistent_accuracy(const reference::Pipeline& pipeline = {}) const;
};

using Observations = vector<Observation>;

// Returns an observation for each of the first 100 `results` whose case is small and expects the
// reference's output, under any accuracy label.
Observations make_observations(const vector<TestResult>& results);

}  // namespace grading
