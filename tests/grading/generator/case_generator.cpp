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

string generate_case_file(Random& random, const CaseFileOptions& options) {
  const vector<CaseDefinition> definitions = make_case_definitions();
  const mutation::Faults& faults = mutation::get_all_faults();
  check_killing_cases(faults, definitions);
  string text;
  for (const CaseDefinition& definition : definitions) {
    const string input = generate_valid_input(definition, faults, random);
    text += "case=" + definition.name + '\n';
    if (options.is_hidden) text += kHiddenCaseTag;
    text += "input=" + reference::translate_input(input, options.edition);
    text +=
        "output=" + reference::translate_output(reference::solve_problem(input), options.edition);
  }
  return text;
}

}  // namespace grading
