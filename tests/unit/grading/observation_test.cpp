#include "grading/diagnosis/observation.h"

#include "support/diagnosis_fixtures.h"

namespace grading::test {

TEST_CASE("make_observations: omits large cases and those of other exercises", "[observation]") {
  const reference::InputSpec small_spec =
      make_flat_spec({"a"}, /*k=*/1, {"a" + repeat_text(" 0", reference::kBinCount)});
  reference::InputSpec many_classes = small_spec;
  for (int index = 0; index < 100; ++index)
    many_classes.class_names.push_back("c" + to_string(index));
  reference::InputSpec large_image = small_spec;
  large_image.image = reference::make_flat_image(/*image_size=*/128);
  const auto make_failure = [](const string& input, const string& expected) {
    TestCase test_case;
    test_case.input = input;
    test_case.expected_outputs.push_back(expected);
    return make_completed_result(test_case, "wrong");
  };
  const auto make_spec_failure = [&](const reference::InputSpec& spec) {
    return make_failure(spec.format_input(), reference::solve_problem(spec.format_input()));
  };
  CHECK(make_observations({make_spec_failure(small_spec)}).size() == 1);

  const TestResults omitted = {make_spec_failure(many_classes), make_spec_failure(large_image),
                               make_failure("1 2\n", "three")};
  CHECK(make_observations(omitted).empty());
  CHECK(list_correct_counts(omitted).empty());
  CHECK(list_causes(omitted).empty());

  const TestResults observed = simulate_faults({"strict-comparison"});
  const TestResults all = concat_vectors({omitted, observed});
  CHECK(list_correct_counts(all).at(0) == observed.size());
  CHECK(get_only_cause(all) == get_feedback("strict-comparison"));
}

TEST_CASE("make_observations: skips class names that precede the predictions", "[observation]") {
  const auto echo_labels = [](OutputLines& lines) {
    lines.predictions = concat_vectors({lines.true_labels, lines.predictions});
  };
  for (const char* id : {"strict-comparison", "matrix-transposed"})
    CHECK(get_only_cause(edit_sections(simulate_faults({id}), echo_labels)) == get_feedback(id));
}

}  // namespace grading::test
