#include "grading/diagnosis/observation.h"

namespace grading {
namespace {

using reference::Problem;

// These limits bound the time of the diagnosis on any case file.
constexpr size_t kMaxObservations = 100;
constexpr size_t kMaxObservedInputBytes = 20 << 10;
constexpr int kMaxObservedBlocks = 256;
constexpr int kMaxObservedPrototypes = 128;
constexpr int kMaxObservedClasses = 32;

// Whether `problem` is within the limits, and within the ranges of the exercise statement.
bool is_observable(const Problem& problem) {
  return problem.has_normalised_values() && problem.k <= problem.get_prototype_count() &&
         problem.get_block_count() <= kMaxObservedBlocks &&
         problem.get_prototype_count() <= kMaxObservedPrototypes &&
         problem.get_class_count() <= kMaxObservedClasses;
}

optional<Observation> make_observation(const TestResult& result) {
  if (result.test_case.input.size() > kMaxObservedInputBytes) return std::nullopt;
  const optional<Problem> problem = reference::try_parse_problem(result.test_case.input);
  if (!problem || !is_observable(*problem) || result.test_case.expected_outputs.empty())
    return std::nullopt;
  Observation observation;
  observation.problem = *problem;
  for (int block = 0; block < problem->get_block_count(); ++block) {
    const reference::Classification classification = reference::classify_block(*problem, block);
    observation.expected_classifications.push_back(classification);
    observation.expected_predictions.push_back(classification.predicted_class);
  }
  // The expected output must pass the checks that the actual output will get.
  observation.actual = parse_output(result.test_case.expected_outputs[0], *problem);
  if (!observation.has_correct_predictions() || !observation.has_consistent_matrix() ||
      !observation.has_consistent_accuracy() || !observation.actual.format_errors.empty())
    return std::nullopt;

  observation.expected_label = observation.actual.accuracy_label;
  observation.actual = parse_output(result.actual_output, *problem);
  observation.is_accepted = result.is_accepted();
  observation.has_completed = result.has_completed();
  return observation;
}

const reference::Predictions& get_evaluated_predictions(const Observation& observation) {
  return observation.actual.predictions.empty() ? observation.expected_predictions
                                                : observation.actual.predictions;
}

}  // namespace

bool Observation::has_correct_predictions() const {
  return actual.predictions == expected_predictions;
}

bool Observation::has_constant_predictions() const {
  return ranges::adjacent_find(actual.predictions, std::not_equal_to()) == actual.predictions.end();
}

bool Observation::has_consistent_matrix(const reference::Pipeline& pipeline) const {
  const reference::Predictions& predictions = get_evaluated_predictions(*this);
  return actual.matrix == split_words(format_matrix_section(problem, predictions, pipeline));
}

bool Observation::has_consistent_accuracy(const reference::Pipeline& pipeline) const {
  const reference::Predictions& predictions = get_evaluated_predictions(*this);
  return actual.accuracy == split_words(format_accuracy_section(problem, predictions, pipeline));
}

Observations make_observations(const vector<TestResult>& results) {
  // Moodle allows class names before the predictions. If skipping them makes the predictions of
  // any case correct, they are skipped in every case.
  Observations observations;
  vector<ParsedOutput> without_leading_names;
  bool has_leading_names = false;
  for (const TestResult& result : results) {
    if (observations.size() == kMaxObservations) break;
    optional<Observation> observation = make_observation(result);
    if (!observation) continue;
    ParsedOutput& output = without_leading_names.emplace_back(observation->actual);
    if (output.predictions.empty()) {
      output = parse_output(result.actual_output, observation->problem,
                            SurplusNames::kPrecedePredictions);
      has_leading_names |= output.predictions == observation->expected_predictions;
    }
    observations.push_back(std::move(*observation));
  }
  for (size_t index = 0; has_leading_names && index < observations.size(); ++index)
    observations[index].actual = without_leading_names[index];
  return observations;
}

}  // namespace grading
