#include "grading/mutation/catalogue.h"

#include "grading/diagnosis/output_parser.h"
#include "support/diagnosis_fixtures.h"

namespace grading::test {

TEST_CASE("get_fault: finds each fault by its unique id, and rejects an unknown id",
          "[catalogue]") {
  for (const mutation::Fault& fault : mutation::get_all_faults()) {
    CAPTURE(fault.id);
    CHECK(&mutation::get_fault(fault.id) == &fault);
    CHECK(ranges::count(fault.mutants, fault.id, &mutation::Mutant::fault_id) ==
          std::ssize(fault.mutants));
    CHECK_FALSE(fault.mutants.empty());
  }
  CHECK_THROWS_WITH(mutation::get_fault("strict"), "unknown fault 'strict'");
}

TEST_CASE("get_prediction_faults: any two mutants compose into a well-formed output",
          "[catalogue]") {
  vector<mutation::Mutator> mutators;
  for (const mutation::Fault& fault : mutation::get_prediction_faults())
    for (const mutation::Mutant& mutant : fault.mutants) mutators.push_back(mutant.mutator);
  // The classes are in alphabetical order, so no mutant permutes the matrix.
  const reference::Problem problem = reference::parse_problem(
      "4 4  9 200 30 30  70 70 5 140  255 0 90 90  60 61 62 8  2 2  3 a b c  manhattan 5  5\n"
      "a 0 0 0 0 0 0 0 0 1 0\nb 0 0 0 0 0 0 0 0 0 1\nc 1 0 0 0 0 0 0 0 0 0\n"
      "b 0 0 0 0.5 0.5 0 0 0 0 0\nc 0 0 0 0 0 0 0 0 0 1\na b c b\n");
  for (size_t first = 0; first < mutators.size(); ++first)
    for (size_t second = first + 1; second < mutators.size(); ++second) {
      const string output = mutation::solve_mutated(problem, {mutators[first], mutators[second]});
      CAPTURE(first, second, output);
      const reference::Predictions predictions = parse_output(output, problem).predictions;
      REQUIRE(predictions.size() == 4);
      string expected;
      for (const int class_id : predictions) expected += problem.class_names[class_id] + '\n';
      expected += format_matrix_section(problem, predictions);
      REQUIRE(output ==
              expected + "Accuracy: " + format_accuracy_section(problem, predictions) + '\n');
    }
}

TEST_CASE("histogram-without-range: rebins the counts as np.histogram does", "[catalogue]") {
  // Values 2 to 7 give bins of width 0.5, and the maximum falls in the last bin.
  const reference::Pipeline pipeline =
      mutation::make_pipeline({get_mutator("histogram-without-range")});
  CHECK(pipeline.normalise_counts({}, {0, 0, 1, 2, 0, 0, 3, 4, 0, 0}).counts ==
        reference::BinCounts{1, 0, 2, 0, 0, 0, 0, 0, 3, 4});
  CHECK(pipeline.normalise_counts({}, {0, 0, 0, 0, 0, 0, 0, 0, 7, 0}).counts ==
        reference::BinCounts{0, 0, 0, 0, 0, 7, 0, 0, 0, 0});
}

}  // namespace grading::test
