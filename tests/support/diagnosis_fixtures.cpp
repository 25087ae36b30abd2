#include "support/diagnosis_fixtures.h"

namespace grading::test {
namespace {

constexpr const char* kSimulatedPrompt = "Ready: ";

}  // namespace

mutation::Mutator get_mutator(const string& id) {
  return mutation::get_fault(id).mutants[0].mutator;
}

string get_feedback(const string& id) { return mutation::get_fault(id).feedback; }

void lower_bit_threshold(reference::Pipeline& pipeline) {
  pipeline.compute_bit = [](double adjacent, double centre) { return adjacent >= centre - 1; };
}

TestResult make_completed_result(const TestCase& test_case, const string& output) {
  const bool is_accepted = !check_output(test_case.expected_outputs[0], output);
  return {.test_case = test_case,
          .verdict = is_accepted ? Verdict::kAccepted : Verdict::kWrongAnswer,
          .actual_output = output};
}

TestResults simulate_mutators(const vector<mutation::Mutator>& mutators) {
  static const vector<TestCase> cases = read_project_cases("exercise");
  TestResults results;
  for (const TestCase& test_case : cases) {
    const string output =
        mutation::solve_mutated(reference::parse_problem(test_case.input), mutators);
    results.push_back(make_completed_result(test_case, kSimulatedPrompt + output));
  }
  return results;
}

TestResults simulate_faults(std::initializer_list<const char*> ids) {
  vector<mutation::Mutator> mutators;
  for (const char* id : ids) mutators.push_back(get_mutator(id));
  return simulate_mutators(mutators);
}

TestResults edit_outputs(TestResults results, const std::function<string(string)>& edit_output) {
  for (TestResult& result : results)
    result = make_completed_result(result.test_case, edit_output(result.actual_output));
  return results;
}

TestResults edit_sections(TestResults results,
                          const std::function<void(OutputLines&)>& edit_lines) {
  for (TestResult& result : results) {
    const vector<string> lines =
        split_lines(replace_all(result.actual_output, kSimulatedPrompt, ""));
    OutputLines sections;
    sections.class_names = reference::parse_problem(result.test_case.input).class_names;
    sections.true_labels = split_arguments(split_lines(result.test_case.input).back());
    const auto matrix_begin = lines.begin() + std::ssize(sections.true_labels);
    sections.predictions = {lines.begin(), matrix_begin};
    sections.matrix = {matrix_begin, lines.end() - 1};
    sections.accuracy = {lines.back()};
    edit_lines(sections);
    const string output =
        join_line(concat_vectors({sections.predictions, sections.matrix, sections.accuracy}), '\n');
    result = make_completed_result(result.test_case, output);
  }
  return results;
}

vector<string> list_causes(const TestResults& results) {
  vector<string> texts;
  for (const Cause& cause : diagnose_results(results).causes)
    texts.push_back(format_causes({cause}));
  return texts;
}

string get_only_cause(const TestResults& results) {
  const vector<string> causes = list_causes(results);
  CAPTURE(causes);
  REQUIRE(causes.size() == 1);
  return causes[0];
}

vector<size_t> list_correct_counts(const TestResults& results) {
  const optional<CorrectCounts> counts = diagnose_results(results).correct_counts;
  if (!counts) return {};
  return {counts->examined, counts->predictions, counts->matrices, counts->accuracies};
}

}  // namespace grading::test
