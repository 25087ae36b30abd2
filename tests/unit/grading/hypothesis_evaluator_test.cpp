#include "grading/diagnosis/hypothesis_evaluator.h"

#include "grading/mutation/distance_formula.h"
#include "support/diagnosis_fixtures.h"

namespace grading::test {

TEST_CASE("match_section: throws when the budget is exceeded, and reports no contradiction",
          "[hypothesis_evaluator]") {
  const Observation observation = make_observations(simulate_faults({"strict-comparison"})).at(0);
  const auto match_correct_pipeline = [&](size_t budget) {
    return HypothesisEvaluator(budget).match_section(OutputSection::kPredictions, {}, observation);
  };
  CHECK(match_correct_pipeline(kSectionBudget) == MatchResult::kContradicted);
  CHECK_THROWS_AS(match_correct_pipeline(/*budget=*/0), BudgetExceeded);
}

TEST_CASE("match_section: a tie that only a wrong histogram causes needs no tie fault",
          "[hypothesis_evaluator]") {
  // This program's rounding breaks the ties between different prototypes in favour of the last.
  const auto break_ties = [](reference::Neighbours& candidates, const reference::Problem& problem) {
    for (reference::Neighbour& candidate : candidates) {
      const auto first_equal =
          ranges::find(problem.prototypes, problem.prototypes[candidate.prototype].bin_values,
                       &reference::Prototype::bin_values);
      candidate.distance -= first_equal - problem.prototypes.begin();  // below a double's precision
    }
  };
  const TestResults results =
      simulate_mutators({mutation::use_floating_point, get_mutator("counts-not-normalised"),
                         mutation::mutate_input(&reference::Pipeline::find_nearest, break_ties)});
  CHECK(get_only_cause(results) == get_feedback("counts-not-normalised"));
}

TEST_CASE("match_section: any order of ties does not reorder an accumulated sum",
          "[hypothesis_evaluator]") {
  const mutation::Mutant& accumulating = mutation::get_fault("distance-sum-not-reset").mutants[0];
  const auto count_contradictions = [&](const TestResults& results) {
    HypothesisEvaluator evaluator;
    return ranges::count_if(make_observations(results), [&](const Observation& observation) {
      return evaluator.match_section(OutputSection::kPredictions,
                                     {&accumulating, &get_any_tie_order_mutant()},
                                     observation) == MatchResult::kContradicted;
    });
  };
  CHECK(count_contradictions(simulate_mutators({accumulating.mutator})) == 0);

  const auto increment_large_k = [](reference::Problem& problem) { problem.k += problem.k > 3; };
  const TestResults results =
      simulate_mutators({accumulating.mutator, mutation::mutate_problem(increment_large_k)});
  CHECK(count_contradictions(results) > 0);
  CHECK_FALSE(join_line(list_causes(results)).contains(get_feedback("unstable-sort")));
}

}  // namespace grading::test
