// Results of faulty programs on the public cases, simulated without starting a process.
#pragma once

#include "grading/diagnosis/diagnosis.h"
#include "grading/mutation/catalogue.h"
#include "support/fixtures.h"

namespace grading::test {

using TestResults = vector<TestResult>;

// Return the first mutator, and the feedback, of the fault `id`.
mutation::Mutator get_mutator(const string& id);
string get_feedback(const string& id);

// A mutator that matches no catalogued fault: a bit is 1 if adjacent >= centre - 1.
void lower_bit_threshold(reference::Pipeline& pipeline);

// Returns the result of a program that prints `output` for `test_case` and exits normally.
TestResult make_completed_result(const TestCase& test_case, const string& output);

// Returns the results of a program that prints a prompt, then the output under `mutators`.
TestResults simulate_mutators(const vector<mutation::Mutator>& mutators);

// As simulate_mutators(), with the first mutator of each fault in `ids`.
TestResults simulate_faults(std::initializer_list<const char*> ids);

// Returns `results` with each output replaced by `edit_output(output)`.
TestResults edit_outputs(TestResults results, const std::function<string(string)>& edit_output);

// The lines of an output, and the classes and true labels of its case.
struct OutputLines {
  vector<string> predictions;
  vector<string> matrix;
  vector<string> accuracy;
  vector<string> class_names;
  vector<string> true_labels;
};

// Returns `results` with each output, less its prompt, changed by `edit_lines`.
TestResults edit_sections(TestResults results, const std::function<void(OutputLines&)>& edit_lines);

// Returns each cause of the diagnosis of `results`, with its detail.
vector<string> list_causes(const TestResults& results);

// As list_causes(), but fails the test unless there is exactly one cause.
string get_only_cause(const TestResults& results);

// Returns the four fields of the CorrectCounts of `results`, or none if the diagnosis has none.
vector<size_t> list_correct_counts(const TestResults& results);

}  // namespace grading::test
