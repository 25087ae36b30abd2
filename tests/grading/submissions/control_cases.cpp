#include "grading/submissions/control_cases.h"

#include "grading/diagnosis/output_parser.h"
#include "grading/generator/case_generator.h"

namespace grading {

vector<TestCase> make_control_cases(const vector<TestCase>& cases) {
  vector<string> labels;
  reference::Edition edition = reference::kEnglishEdition;
  for (const TestCase& test_case : cases) {
    const optional<reference::Problem> problem = reference::try_parse_problem(test_case.input);
    if (!problem) continue;
    if (test_case.input.contains(reference::kPortugueseEdition.euclidean_name))
      edition = reference::kPortugueseEdition;
    for (const string& output : test_case.expected_outputs)
      append_unique(labels, capitalise_word(parse_output(output, *problem).accuracy_label));
  }
  if (labels.empty()) return {};

  Random random(kPublicSeed);
  vector<TestCase> control_cases = generate_cases(random);
  for (TestCase& test_case : control_cases) {
    test_case.path = "the public set";
    test_case.input = translate_input(test_case.input, edition);
    const string output = std::exchange(test_case.expected_outputs, {})[0];
    for (const string& label : labels)
      test_case.expected_outputs.push_back(reference::replace_accuracy_label(output, label));
  }
  return control_cases;
}

}  // namespace grading
