#include "grading/generator/case_generator.h"

#include <stdexcept>

#include "grading/generator/case_constraints.h"

namespace grading {
namespace {

// It has no digits, since the course's test runner would compare them with the output.
constexpr const char* kHiddenCaseTag =
    "fail message=This case is hidden, so its input and outputs are not shown.\n";

// Throws if a mutant of `faults` requires a case that is not in `definitions`.
void check_killing_cases(const mutation::Faults& faults,
                         const vector<CaseDefinition>& definitions) {
  for (const mutation::Fault& fault : faults)
    for (const mutation::Mutant& mutant : fault.mutants)
      for (const string& name : mutant.killing_cases)
        if (!ranges::contains(definitions, name, &CaseDefinition::name))
          throw std::runtime_error("fault '" + fault.id + "' requires the unknown case '" + name +
                                   "'");
}

}  // namespace

vector<TestCase> generate_cases(Random& random) {
  const vector<CaseDefinition> definitions = make_case_definitions();
  const mutation::Faults& faults = mutation::get_all_faults();
  check_killing_cases(faults, definitions);
  vector<TestCase> cases;
  for (const CaseDefinition& definition : definitions) {
    TestCase& test_case = cases.emplace_back();
    test_case.name = definition.name;
    test_case.number = cases.size();
    test_case.input = generate_valid_input(definition, faults, random);
    test_case.expected_outputs = {reference::solve_problem(test_case.input)};
  }
  return cases;
}

string generate_case_file(Random& random, const CaseFileOptions& options) {
  string text;
  for (const TestCase& test_case : generate_cases(random)) {
    text += "case=" + test_case.name + '\n';
    if (options.is_hidden) text += kHiddenCaseTag;
    text += "input=" + reference::translate_input(test_case.input, options.edition);
    text += "output=" + reference::replace_accuracy_label(test_case.expected_outputs[0],
                                                          options.edition.accuracy_label);
  }
  return text;
}

}  // namespace grading
