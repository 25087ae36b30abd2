#include "grading/diagnosis/diagnosis.h"

#include "grading/diagnosis/error_patterns.h"
#include "grading/diagnosis/hypothesis_search.h"
#include "grading/mutation/catalogue.h"
#include "grading/reference/edition.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

CorrectCounts count_correct_sections(const Observations& observations) {
  CorrectCounts counts = {.examined = observations.size()};
  for (const Observation& observation : observations) {
    counts.predictions += observation.has_correct_predictions();
    counts.matrices += observation.has_consistent_matrix();
    counts.accuracies += observation.has_consistent_accuracy();
  }
  return counts;
}

// Returns a cause for each fault that all `explanations` include. If each includes exactly one
// other fault, a last cause lists those as alternatives.
vector<Cause> describe_faults(const vector<Explanation>& explanations) {
  vector<string> common_ids = explanations[0].get_fault_ids();
  for (const Explanation& explanation : explanations) {
    const vector<string> ids = explanation.get_fault_ids();
    std::erase_if(common_ids, [&](const string& id) { return !ranges::contains(ids, id); });
  }
  vector<Cause> causes;
  causes.reserve(common_ids.size() + 1);
  for (const string& id : common_ids) causes.emplace_back(mutation::get_fault(id).feedback);

  vector<string> alternatives;
  for (const Explanation& explanation : explanations) {
    const vector<string> ids = explanation.get_fault_ids();
    if (ids.size() != common_ids.size() + 1) return causes;
    for (const string& id : ids)
      if (!ranges::contains(common_ids, id))
        append_unique(alternatives, mutation::get_fault(id).feedback);
  }
  causes.emplace_back(join_strings(". Or: ", alternatives));
  return causes;
}

// Returns the edition of the label `actual`, if `expected` is the label of another edition.
const reference::Edition* find_other_edition(const string& actual, const string& expected) {
  if (actual == expected || reference::find_edition_by_label(expected) == nullptr) return nullptr;
  return reference::find_edition_by_label(actual);
}

// Unlike an Observation, this applies to a case of any size.
bool has_other_edition_label(const TestResult& result) {
  if (result.verdict != Verdict::kWrongAnswer) return false;
  const optional<reference::Problem> problem = reference::try_parse_problem(result.test_case.input);
  if (!problem) return false;
  const string actual = parse_output(result.actual_output, *problem).accuracy_label;
  bool expects_other_edition = false;
  for (const string& output : result.test_case.expected_outputs) {
    const string expected = parse_output(output, *problem).accuracy_label;
    if (actual == expected) return false;
    expects_other_edition |= find_other_edition(actual, expected) != nullptr;
  }
  return expects_other_edition;
}

Cause describe_other_edition(const reference::Edition& edition, const string& expected_label) {
  const string expected = capitalise_word(expected_label);
  return {string("the program prints ") + edition.accuracy_label + " where these cases expect " +
              expected,
          string("only the ") + edition.language_name + " cases, from make-cases --language " +
              edition.language_code + ", expect that label"};
}

// Describes the first failed observation whose accuracy label is not the expected one.
optional<Cause> find_label_error(const Observations& observations) {
  for (const Observation& observation : observations) {
    const string& actual = observation.actual.accuracy_label;
    const string& expected = observation.expected_label;
    if (observation.is_accepted || observation.actual.accuracy.empty()) continue;
    if (expected.empty() || actual == expected) continue;
    if (const reference::Edition* edition = find_other_edition(actual, expected))
      return describe_other_edition(*edition, expected);
    const string word = truncate_name(capitalise_word(expected));
    if (reference::find_edition_by_label(expected) == nullptr)
      return Cause("the last line must start with exactly the expected word", word);
    return Cause("the last line must start with exactly the word " + word);
  }
  return std::nullopt;
}

// Returns the most frequent format error in `section`, of those that occur in no accepted output.
optional<Cause> find_format_error(optional<OutputSection> section,
                                  const Observations& observations) {
  vector<Cause> errors;
  vector<string> accepted_summaries;
  for (const Observation& observation : observations)
    for (const FormatError& error : observation.actual.format_errors) {
      if (error.section == section) errors.push_back(error.cause);
      if (observation.is_accepted) accepted_summaries.push_back(error.cause.summary);
    }
  std::erase_if(errors, [&](const Cause& error) {
    return ranges::contains(accepted_summaries, error.summary);
  });
  if (errors.empty()) return std::nullopt;
  return *ranges::max_element(errors, {}, [&](const Cause& error) {
    return ranges::count(errors, error.summary, &Cause::summary);
  });
}

// Sets the `causes` and `has_unexplained_predictions` of `diagnosis`.
void find_causes(Observations observations, Diagnosis& diagnosis) {
  using enum OutputSection;
  // An incomplete output neither supports nor contradicts a hypothesis.
  std::erase_if(observations,
                [](const Observation& observation) { return !observation.has_completed; });
  const auto add_cause = [&](const optional<Cause>& cause) {
    if (cause) diagnosis.causes.push_back(*cause);
  };
  vector<OutputSection> unexplained_sections = {kPredictions, kMatrix, kAccuracy};
  if (observations.size() >= kMinObservations) {
    const vector<Explanation> explanations = find_best_explanations(observations);
    diagnosis.causes = describe_faults(explanations);
    unexplained_sections = explanations[0].unexplained_sections;
  }
  diagnosis.has_unexplained_predictions =
      ranges::contains(unexplained_sections, kPredictions) &&
      ranges::any_of(observations, [](const Observation& observation) {
        return !observation.actual.predictions.empty() && !observation.has_correct_predictions();
      });
  // Malformed predictions contradict no hypothesis, so they are reported even if "explained".
  add_cause(find_format_error(kPredictions, observations));
  for (const OutputSection section : unexplained_sections) {
    const optional<Cause> format_error =
        section == kPredictions ? std::nullopt : find_format_error(section, observations);
    add_cause(format_error ? format_error : find_error_pattern(section, observations));
  }
  add_cause(find_label_error(observations));
  add_cause(find_format_error(std::nullopt, observations));
}

}  // namespace

Diagnosis diagnose_results(const vector<TestResult>& results) {
  if (ranges::all_of(results, &TestResult::is_accepted)) return {};
  const Observations observations = make_observations(results);
  Diagnosis diagnosis;
  diagnosis.prints_other_edition_label = ranges::any_of(results, has_other_edition_label);
  if (ranges::all_of(observations, &Observation::is_accepted)) return diagnosis;
  diagnosis.correct_counts = count_correct_sections(observations);
  find_causes(observations, diagnosis);
  return diagnosis;
}

}  // namespace grading
