#include "grading/validation/case_validation.h"

#include <map>

#include "grading/diagnosis/output_parser.h"
#include "grading/mutation/distance_formula.h"
#include "grading/reference/edition.h"
#include "grading/test_cases/checker.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

using reference::Predictions, reference::Problem;

// Whether the reference can compute what `test_case` expects, if it belongs to this exercise.
bool is_validated(const TestCase& test_case) {
  const size_t start = test_case.input.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xC2\xA0");
  const string magic = start == string::npos ? "" : test_case.input.substr(start, 2);
  const bool has_pgm_image = magic == "P2" || magic == "P5";
  return test_case.arguments.empty() && test_case.expected_exit_code.value_or(0) == 0 &&
         !has_pgm_image;
}

// Returns the reference's predictions. Its exact arithmetic needs bin values from 0 to 1 with nine
// decimals. For others it uses doubles, and a block whose k-th neighbour is then uncertain takes
// its prediction from `expected_output`.
Predictions predict_for_validation(const Problem& problem, const string& expected_output) {
  constexpr double kMaxRoundingError = 1e-8;  // of the difference between two distances
  if (!problem.has_rounded_values && problem.has_normalised_values())
    return predict_classes(problem);
  Predictions predictions =
      predict_classes(problem, mutation::make_pipeline({mutation::use_floating_point}));
  const Predictions expected = parse_output(expected_output, problem).predictions;
  for (int block = 0; std::cmp_less(block, expected.size()); ++block) {
    if (expected[block] == predictions[block]) continue;
    const double margin =
        mutation::compute_neighbour_margin(problem, compute_histogram(problem, block));
    if (margin < kMaxRoundingError) predictions[block] = expected[block];
  }
  return predictions;
}

// Moodle compares only the last words, so this compares in both directions. A pattern only has to
// accept `reference_output`.
Mismatch compare_with_reference(const string& case_output, const string& reference_output) {
  const bool is_pattern = trim_whitespace(case_output).starts_with('/');
  if (is_pattern && !check_output(case_output, reference_output)) return std::nullopt;
  return check_output(reference_output, case_output).or_else([&] {
    return check_output(case_output, reference_output);
  });
}

// Whether the words of `expected_output` are a prefix of those of `reference_output` that lacks
// more than trailing zeros, which an alternative may omit on purpose.
bool is_truncated(const string& expected_output, const string& reference_output) {
  const string prefix = join_strings(" ", split_words(expected_output));
  const string complete = join_strings(" ", split_words(reference_output));
  return complete.starts_with(prefix) &&
         complete.find_first_not_of("0 ", prefix.size()) != string::npos;
}

// No program passes cases with different labels. `case_labels` are the distinct labels of a case's
// outputs. The first case that accepts only one sets `file_label`, which is empty until then.
optional<string> find_label_error(const vector<string>& case_labels, string& file_label) {
  if (case_labels.size() != 1) return std::nullopt;
  if (file_label.empty()) file_label = case_labels[0];
  if (case_labels[0] == file_label) return std::nullopt;
  return "output= has the label " + truncate_name(case_labels[0]) + ", but earlier cases have " +
         truncate_name(file_label);
}

// Returns the label in `expected_output`. If it has none, as when it is truncated, returns that of
// the edition which its last word starts.
string find_label(const string& expected_output, const Problem& problem) {
  const string label = parse_output(expected_output, problem).accuracy_label;
  if (!label.empty()) return capitalise_word(label);
  const Words words = split_words(expected_output);
  const string portuguese = reference::kPortugueseEdition.accuracy_label;
  const bool is_portuguese =
      !words.empty() && portuguese.starts_with(capitalise_word(words.back()));
  return is_portuguese ? portuguese : reference::kEnglishEdition.accuracy_label;
}

// Returns the first error in the expected outputs of `test_case`, whose input is `problem`.
optional<string> find_output_error(const TestCase& test_case, const Problem& problem,
                                   string& file_label) {
  vector<string> case_labels;
  Mismatch first_mismatch;
  bool has_match = false;
  for (const string& expected_output : test_case.expected_outputs) {
    const string label = find_label(expected_output, problem);
    append_unique(case_labels, label);
    const string reference_output = reference::replace_accuracy_label(
        format_output(problem, predict_for_validation(problem, expected_output)), label);
    const Mismatch mismatch = compare_with_reference(expected_output, reference_output);
    if (mismatch && is_truncated(expected_output, reference_output))
      return "output= is truncated: " + *mismatch;
    has_match |= !mismatch;
    if (!first_mismatch) first_mismatch = mismatch;
  }
  if (has_match) return find_label_error(case_labels, file_label);
  if (!first_mismatch) return "output= is missing";
  return "output= differs from the reference solution: " + *first_mismatch;
}

optional<string> find_case_error(const TestCase& test_case, string& file_label) try {
  return find_output_error(test_case, reference::parse_problem(test_case.input), file_label);
} catch (const reference::ParseError& error) {
  return string("input= is invalid: ") + error.what();
}

}  // namespace

void validate_cases(const vector<TestCase>& cases) {
  std::map<string, string> labels;  // by path, for each file of this exercise
  for (const TestCase& test_case : cases)
    if (is_validated(test_case) && !labels.contains(test_case.path) &&
        reference::try_parse_problem(test_case.input))
      labels[test_case.path] = "";

  for (const TestCase& test_case : cases) {
    if (!is_validated(test_case) || !labels.contains(test_case.path)) continue;
    if (const optional<string> error = find_case_error(test_case, labels[test_case.path]))
      throw std::runtime_error(test_case.path + ": case " + to_string(test_case.number) + ": " +
                               *error);
  }
}

}  // namespace grading
