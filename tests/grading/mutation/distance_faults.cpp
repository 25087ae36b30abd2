// Faults in the distance from a block to a prototype.
#include <cmath>

#include "grading/mutation/distance_formula.h"
#include "grading/mutation/stage_faults.h"

namespace reference::mutation {
namespace {

// Returns a mutator that assigns `value` to `field` of the pipeline's DistanceFormula.
template <class Field>
Mutator set_formula_field(Field DistanceFormula::* field, std::type_identity_t<Field> value) {
  return [=](Pipeline& pipeline) { use_floating_point(pipeline).*field = value; };
}

// ---- The metric ---------------------------------------------------------------------------------

// A program that ignores a metric omits part of the exercise, so five cases must kill it.
void add_metric_faults(Faults& faults) {
  add_fault(faults, "always-manhattan",
            "the metric appears to be always manhattan; check the name that was read (euclidean or "
            "euclidiana, compared with .equals in Java), and that euclidean squares each "
            "difference and takes the root after the sum")
      .add_mutant(mutate_problem([](Problem& problem) { problem.is_manhattan = true; }))
      .require_kill("euclidean sums squared differences")
      .require_kill("a prototype at distance zero is nearest")
      .require_kill("five neighbours vote")
      .require_kill("whole exercise on blocks of two by two")
      .require_kill("whole exercise with euclidean");

  add_fault(faults, "always-euclidean",
            "the metric appears to be always euclidean; check the name that was read (compared "
            "with .equals in Java), and that manhattan squares nothing")
      .add_mutant(mutate_problem([](Problem& problem) { problem.is_manhattan = false; }))
      .require_kill("manhattan sums absolute differences")
      .require_kill("one neighbour decides")
      .require_kill("eleven neighbours vote")
      .require_kill("most votes win without a majority")
      .require_kill("whole exercise with manhattan");

  const auto swap_metrics = [](Problem& problem) { problem.is_manhattan = !problem.is_manhattan; };
  add_fault(faults, "metrics-swapped",
            "the two metrics are swapped; euclidean is the one that squares the differences")
      .add_mutant(mutate_problem(swap_metrics));
}

// ---- The sum ------------------------------------------------------------------------------------

void add_sum_faults(Faults& faults) {
  add_fault(faults, "bin-skipped",
            "the first or the last bin is ignored; check that bins 0 to 9 inclusive are read, "
            "normalised and summed in the distance")
      .add_mutant(set_formula_field(&DistanceFormula::skipped_bin, 9))
      .add_mutant(set_formula_field(&DistanceFormula::skipped_bin, 0))
      .require_kill("euclidean sums squared differences");

  const auto keep_sign = [](double difference) { return difference; };
  add_fault(
      faults, "signed-differences",
      "manhattan appears to sum signed differences; take the absolute value of each difference")
      .add_mutant(set_formula_field(&DistanceFormula::compute_manhattan_term, keep_sign))
      .require_kill("manhattan sums absolute differences");

  const auto keep_last_term = [](double /*sum*/, double term) { return term; };
  const auto keep_max_term = [](double sum, double term) { return std::max(sum, term); };
  add_fault(faults, "single-bin-distance",
            "only one bin enters the distance; sum the terms of all ten")
      .add_mutant(set_formula_field(&DistanceFormula::accumulate_term, keep_last_term))
      .add_mutant(set_formula_field(&DistanceFormula::accumulate_term, keep_max_term));

  const auto truncate_term = [](double difference) { return std::floor(std::fabs(difference)); };
  add_fault(faults, "integer-abs",
            "with manhattan, every prototype appears equally far; check that it sums the absolute "
            "value of each difference, which in C is fabs() and not abs()")
      .add_mutant(set_formula_field(&DistanceFormula::compute_manhattan_term, truncate_term))
      .require_kill("manhattan sums absolute differences");
}

// ---- The result ---------------------------------------------------------------------------------

Mutator transform_distances(double (*transform)(double distance)) {
  return set_formula_field(&DistanceFormula::transform_distance, transform);
}

void add_result_faults(Faults& faults) {
  const auto round_to_two_decimals = [](double value) { return std::round(value * 100) / 100; };
  add_fault(faults, "distances-rounded", "the distances must not be rounded")
      .add_mutant(transform_distances(round_to_four_decimals))
      .require_kill("bin values and distances are not rounded")
      .require_kill("euclidean sums squared differences")
      .add_mutant(transform_distances(round_to_two_decimals));

  const Mutator negate_distances = transform_distances([](double distance) { return -distance; });
  // A descending sort of (distance, index) pairs also reverses the ties.
  const Mutator reverse_ties =
      mutate_input(&Pipeline::find_nearest,
                   [](Neighbours& candidates, const Problem&) { ranges::reverse(candidates); });
  add_fault(faults, "farthest-first", "the farthest prototypes vote; take the smallest distances")
      .add_mutant(negate_distances)
      .require_kill("euclidean sums squared differences")
      .add_mutant(compose_mutators(negate_distances, reverse_ties));

  static constexpr double kExcludedDistance = 99;  // exceeds any distance between histograms
  const auto exclude_zero = [](double distance) {
    return distance == 0 ? kExcludedDistance : distance;
  };
  add_fault(faults, "zero-distance-excluded", "a prototype at distance zero is a neighbour too")
      .add_mutant(transform_distances(exclude_zero))
      .require_kill("a prototype at distance zero is nearest");
}

}  // namespace

void add_distance_faults(Faults& faults) {
  add_metric_faults(faults);
  add_sum_faults(faults);
  add_result_faults(faults);
}

}  // namespace reference::mutation
