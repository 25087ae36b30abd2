#include "grading/diagnosis/hypothesis_search.h"

#include "grading/util/random.h"
#include "support/diagnosis_fixtures.h"

namespace grading::test {

TEST_CASE("find_best_explanations: finds two faults in the predictions and five in the rest",
          "[hypothesis_search]") {
  const std::initializer_list<const char*> ids = {
      "strict-comparison",     "always-euclidean",    "matrix-transposed", "matrix-rows-aliased",
      "matrix-sorted-by-name", "accuracy-percentage", "accuracy-precision"};
  vector<string> expected;
  for (const char* id : ids) expected.push_back(get_feedback(id));
  CHECK(list_causes(simulate_faults(ids)) == expected);
}

TEST_CASE("find_best_explanations: leaves three faults in the predictions unexplained",
          "[hypothesis_search]") {
  const vector<Explanation> explanations = find_best_explanations(
      make_observations(simulate_faults({"strict-comparison", "blocks-column-major", "k-is-one"})));
  REQUIRE(explanations.size() == 1);
  CHECK(explanations[0].hypothesis.empty());
  CHECK(explanations[0].unexplained_sections == vector{OutputSection::kPredictions});
}

TEST_CASE("find_best_explanations: names no fault when the budget is exceeded",
          "[hypothesis_search]") {
  const Observations observations = make_observations(simulate_faults({"strict-comparison"}));
  bool was_ever_explained = false;
  for (size_t budget = 1; budget < kSectionBudget; budget *= 3) {
    CAPTURE(budget);
    const Explanation best = find_best_explanations(observations, budget).at(0);
    const bool is_explained =
        !ranges::contains(best.unexplained_sections, OutputSection::kPredictions);
    CHECK(join_strings(" ", best.get_fault_ids()) == (is_explained ? "strict-comparison" : ""));
    if (budget == 1) CHECK_FALSE(is_explained);
    was_ever_explained |= is_explained;
  }
  CHECK(was_ever_explained);
}

TEST_CASE("find_best_explanations: a mutant that ties all distances explains no random output",
          "[hypothesis_search]") {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    const auto guess_class = [random = Random(seed)](int& predicted_class,
                                                     const reference::Problem& problem,
                                                     const reference::Neighbours&) mutable {
      if (problem.is_manhattan)
        predicted_class = problem.prototypes[random.generate_integer(0, 1)].class_id;
    };
    CHECK(get_only_cause(simulate_mutators(
              {mutation::mutate_output(&reference::Pipeline::vote, guess_class)})) ==
          "the predictions are wrong only where the metric is manhattan; check its formula");
  }
}

}  // namespace grading::test
