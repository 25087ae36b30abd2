#include "grading/submissions/control_cases.h"

#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("make_control_cases: returns the public set in the words of the given cases",
          "[control_cases]") {
  vector<TestCase> cases = read_project_cases("exercise");
  for (TestCase& test_case : cases) {
    test_case.input = replace_all(test_case.input, "euclidean", "euclidiana");
    test_case.expected_outputs = {
        replace_all(test_case.expected_outputs[0], "Accuracy", "Acurácia")};
  }
  const vector<TestCase> control_cases = make_control_cases({cases[9]});  // it is euclidean
  CHECK(ranges::equal(control_cases, cases, {}, &TestCase::input, &TestCase::input));
  CHECK(ranges::equal(control_cases, cases, {}, &TestCase::expected_outputs,
                      &TestCase::expected_outputs));
  CHECK(
      make_control_cases(read_case_file(get_source_path("tests/solutions/readers/sum.cases")).cases)
          .empty());
}

}  // namespace grading::test
