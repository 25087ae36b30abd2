#include "grading/diagnosis/diagnosis.h"

#include "grading/mutation/distance_formula.h"
#include "support/diagnosis_fixtures.h"

namespace grading::test {
namespace {

TestResults replace_printed_label(const TestResults& results, const string& label) {
  return edit_outputs(results,
                      [&](const string& output) { return replace_all(output, "Accuracy", label); });
}

TestResults expect_portuguese_label(TestResults results) {
  for (TestResult& result : results) {
    string& expected = result.test_case.expected_outputs[0];
    expected = replace_all(expected, "Accuracy", "Acuracia");
  }
  return results;
}

}  // namespace

// Whether the feedback is true is checked independently, in solutions_test.cpp.
TEST_CASE("diagnose_results: tells each mutant from those of other faults", "[diagnosis]") {
  for (const mutation::Fault& fault : mutation::get_all_faults())
    for (const mutation::Mutant& mutant : fault.mutants) {
      CAPTURE(fault.id);
      const TestResults results = simulate_mutators({mutation::use_floating_point, mutant.mutator});
      CHECK_CONTAINS(get_only_cause(results), fault.feedback);
    }
}

TEST_CASE("diagnose_results: checks the matrix and the accuracy against the actual predictions",
          "[diagnosis]") {
  const TestResults results = simulate_mutators({lower_bit_threshold});
  const size_t count = results.size();
  const size_t accepted_count = ranges::count_if(results, &TestResult::is_accepted);
  REQUIRE(accepted_count < count);
  const Diagnosis diagnosis = diagnose_results(results);
  const CorrectCounts counts = diagnosis.correct_counts.value_or(CorrectCounts());
  CHECK(vector{counts.examined, counts.predictions, counts.matrices, counts.accuracies} ==
        vector{count, accepted_count, count, count});
  CHECK(diagnosis.causes.empty());  // the fault is not in the catalogue
  CHECK(diagnosis.has_unexplained_predictions);
  CHECK_FALSE(diagnose_results(simulate_faults({"strict-comparison"})).has_unexplained_predictions);
  CHECK(
      get_only_cause(simulate_mutators({lower_bit_threshold, get_mutator("matrix-transposed")})) ==
      get_feedback("matrix-transposed"));
}

TEST_CASE("diagnose_results: attributes std::sort by distance to the order of ties",
          "[diagnosis]") {
  const auto sort_candidates = [](reference::Neighbours& candidates, const reference::Problem&) {
    ranges::sort(candidates, reference::is_nearer);
  };
  CHECK(get_only_cause(simulate_mutators(
            {mutation::mutate_input(&reference::Pipeline::find_nearest, sort_candidates)})) ==
        get_feedback("unstable-sort"));
}

TEST_CASE("diagnose_results: states the behaviour that several faults have in common",
          "[diagnosis]") {
  using reference::Neighbours, reference::Problem;
  const auto add_all_tied = [](Neighbours& nearest, const Problem&, const Neighbours& candidates) {
    const reference::Distance cutoff = nearest.back().distance;
    nearest = candidates;
    std::erase_if(nearest, [&](const auto& candidate) { return candidate.distance > cutoff; });
  };
  CHECK(get_only_cause(simulate_mutators({mutation::mutate_output(
                           &reference::Pipeline::find_nearest, add_all_tied)}))
            .starts_with(
                "some predictions are wrong where distances tie; exactly k prototypes vote"));

  const auto clear_bin_values = [](Problem& problem) {
    for (reference::Prototype& prototype : problem.prototypes) prototype.bin_values = {};
  };
  const string cause =
      get_only_cause(simulate_mutators({mutation::mutate_problem(clear_bin_values)}));
  CHECK(cause.starts_with("every prototype appears equally far"));
  CHECK_CONTAINS(cause, "how the prototypes are read, the distances");
}

TEST_CASE("diagnose_results: gives no cause for a correct program, or for nine cases",
          "[diagnosis]") {
  CHECK(list_correct_counts(simulate_faults({})).empty());
  CHECK(list_causes(simulate_faults({})).empty());
  TestResults results = simulate_faults({"strict-comparison"});
  results.resize(9);
  CHECK(list_correct_counts(results).at(0) == 9);
  CHECK(list_causes(results).empty());
}

TEST_CASE("diagnose_results: ignores the output of a runtime error or a timeout", "[diagnosis]") {
  TestResults results = simulate_faults({"strict-comparison"});
  results[1].actual_output =
      "Traceback\n  print('Accuracy:', round(hits / 0, 4))\nZeroDivisionError";
  results[1].verdict = Verdict::kRuntimeError;
  results[2] = simulate_mutators({lower_bit_threshold, get_mutator("matrix-transposed")})[2];
  results[2].verdict = Verdict::kTimeLimitExceeded;
  CHECK(get_only_cause(results) == get_feedback("strict-comparison"));

  for (TestResult& result : results) result.verdict = Verdict::kTimeLimitExceeded;
  CHECK(list_causes(results).empty());
}

TEST_CASE("diagnose_results: blames no accuracy that follows from unreadable predictions",
          "[diagnosis]") {
  const TestResults results = edit_sections(simulate_faults({}), [](OutputLines& lines) {
    ranges::fill(lines.predictions, "undefined");
    ranges::fill(lines.matrix, repeat_text("0 ", lines.class_names.size()));
    lines.accuracy = {"Accuracy: 0.0000"};
  });
  CHECK(get_only_cause(results) ==
        "the predictions are missing, or are not this input's class names");
}

TEST_CASE("diagnose_results: reports extra text after the other causes", "[diagnosis]") {
  const TestResults faulty = simulate_faults({"strict-comparison", "matrix-transposed"});
  const auto check_causes = [&](const string& from, const string& to, const string& quoted_text) {
    const vector<string> causes = list_causes(edit_outputs(faulty, [&](const string& output) {
      return from.empty() ? output + to : replace_all(output, from, to);
    }));
    REQUIRE(causes.size() == 3);
    CHECK(causes[0] == get_feedback("strict-comparison"));
    CHECK(causes[1] == get_feedback("matrix-transposed"));
    CHECK(causes[2].starts_with("there is extra text"));
    CHECK_CONTAINS(causes[2], quoted_text);
  };
  for (const string line : {"Done", "sh: 1: pause: not found", "Took 0.25 s"})
    check_causes("", line, line);
  for (const string line : {"Result", "5 of 9 are right"})
    check_causes("Accuracy", line + "\nAccuracy", line);
  check_causes("\n", " ok\n", " ok'");
}

TEST_CASE("diagnose_results: names the other edition's set, or else the exact label",
          "[diagnosis]") {
  const TestResults correct = simulate_faults({});
  CHECK(get_only_cause({replace_printed_label(correct, "Acuracia")[0]}) ==
        "the program prints Acuracia where these cases expect Accuracy: only the Portuguese cases, "
        "from make-cases --language pt, expect that label");
  const vector<string> causes =
      list_causes(replace_printed_label(simulate_faults({"strict-comparison"}), "Acuracia"));
  REQUIRE(causes.size() == 2);
  CHECK(causes[0] == get_feedback("strict-comparison"));
  CHECK(causes[1].starts_with("the program prints Acuracia"));
  for (const char* label : {"Acurácia", "Precision", ""})
    CHECK(get_only_cause(replace_printed_label(correct, label)) ==
          "the last line must start with exactly the word Accuracy");

  const TestResults portuguese = expect_portuguese_label(correct);
  CHECK(get_only_cause(replace_printed_label(portuguese, "Acurácia")) ==
        "the last line must start with exactly the word Acuracia");
  CHECK(get_only_cause(replace_printed_label(portuguese, "Accuracy")) ==
        "the program prints Accuracy where these cases expect Acuracia: only the English cases, "
        "from make-cases --language en, expect that label");
}

TEST_CASE("diagnose_results: sets prints_other_edition_label for exactly those words",
          "[diagnosis]") {
  // The larger image exceeds the limits of an Observation.
  for (const int image_size : {3, 128}) {
    reference::InputSpec spec =
        make_flat_spec({"a"}, /*k=*/1, {"a" + repeat_text(" 0", reference::kBinCount)});
    spec.image = reference::make_flat_image(image_size);
    const auto make_result = [&](std::initializer_list<const char*> expected_labels,
                                 const string& printed_text) {
      TestCase test_case;
      test_case.input = spec.format_input();
      for (const string label : expected_labels)
        test_case.expected_outputs.push_back("a\n1\n" + label + ": 1.0000\n");
      return make_completed_result(test_case, "a\n0\n" + printed_text + ": 1.0000\n");
    };
    const auto is_set = [](const TestResult& result) {
      return diagnose_results({result}).prints_other_edition_label;
    };
    CAPTURE(image_size);
    CHECK(is_set(make_result({"Accuracy"}, "Acuracia")));
    CHECK(is_set(make_result({"Accuracy"}, "ACURACIA")));
    CHECK(is_set(make_result({"Acuracia"}, "accuracy")));
    CHECK_FALSE(is_set(make_result({"Accuracy"}, "Accuracy")));
    CHECK_FALSE(is_set(make_result({"Accuracy"}, "Acurácia")));
    CHECK_FALSE(is_set(make_result({"Acuracia"}, "Computing the accuracy\nAcurácia")));
    CHECK_FALSE(is_set(make_result({"Precision"}, "Acuracia")));
    CHECK_FALSE(is_set(make_result({"Accuracy", "Acuracia"}, "Acuracia")));

    TestResult crashed = make_result({"Acuracia"}, "Traceback\n  accuracy = hits / 0");
    crashed.verdict = Verdict::kRuntimeError;
    CHECK_FALSE(is_set(crashed));
    TestResult other_exercise = make_result({"Accuracy"}, "Acuracia");
    other_exercise.test_case.input = "1 2\n";
    CHECK_FALSE(is_set(other_exercise));
  }
}

}  // namespace grading::test
