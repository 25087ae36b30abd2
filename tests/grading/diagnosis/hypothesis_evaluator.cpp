#include "grading/diagnosis/hypothesis_evaluator.h"

#include <cmath>

#include "grading/mutation/distance_formula.h"

namespace grading {
namespace {

using mutation::DistanceFormula, mutation::Mutator;
using reference::Neighbours, reference::Pipeline, reference::Problem;

constexpr size_t kPipelineCost = 4'000;
constexpr size_t kMatrixEntryCost = 60;
constexpr size_t kPixelCost = 100;
constexpr size_t kDistanceCost = 60;

size_t estimate_search_cost(const Problem& problem) {
  const size_t count = problem.prototypes.size();
  return count * (kDistanceCost + count);  // a mutant may sort in quadratic time
}

vector<Mutator> get_mutators(const Hypothesis& hypothesis) {
  vector<Mutator> mutators;
  for (const mutation::Mutant* mutant : hypothesis) mutators.push_back(mutant->mutator);
  return mutators;
}

// In a generated case, different prototypes tie in every program only for the correct histogram.
// With any other histogram, a program's rounding may break an exact tie.
enum class ExactTies { kIgnored, kIncluded };

// Whether two consecutive distances, up to the first beyond the k-th, are within a float's error.
bool has_near_tie(Neighbours candidates, const Problem& problem, ExactTies exact_ties) {
  constexpr double kFloatError = 1e-6;  // relative, above 1
  ranges::sort(candidates, reference::is_nearer);
  for (int index = 1; std::cmp_less(index, candidates.size()); ++index) {
    const reference::Neighbour& previous = candidates[index - 1];
    const reference::Neighbour& current = candidates[index];
    if (current.distance == previous.distance) {
      const bool are_different = problem.prototypes[current.prototype].bin_values !=
                                 problem.prototypes[previous.prototype].bin_values;
      if (are_different && exact_ties == ExactTies::kIncluded) return true;
      continue;
    }
    const double distance = mutation::decode_distance(current.distance);
    const double difference = distance - mutation::decode_distance(previous.distance);
    if (difference <= kFloatError * std::max(1.0, std::fabs(distance))) return true;
    if (index >= problem.k) break;
  }
  return false;
}

// Moves the `candidates` of `class_id` to the front, so that they win every distance tie. Does
// nothing if all distances are equal, since that would match any prediction.
void favour_class(int class_id, Neighbours& candidates) {
  const auto [nearest, farthest] = ranges::minmax(candidates, reference::is_nearer);
  if (nearest.distance == farthest.distance) return;
  ranges::stable_partition(candidates, [&](const reference::Neighbour& candidate) {
    return candidate.class_id == class_id;
  });
}

}  // namespace

const mutation::Mutant& get_any_tie_order_mutant() {
  static const mutation::Mutant mutant = {.fault_id = "unstable-sort",
                                          .mutator = [](Pipeline& /*pipeline*/) {}};
  return mutant;
}

MatchResult HypothesisEvaluator::match_section(OutputSection section, const Hypothesis& hypothesis,
                                               const Observation& observation) {
  if (section == OutputSection::kPredictions) return match_predictions(hypothesis, observation);
  charge_cost(kPipelineCost + kMatrixEntryCost * observation.actual.matrix.size());
  const Pipeline pipeline = mutation::make_pipeline(get_mutators(hypothesis));
  // Without predictions, only a consistent matrix shows what the accuracy should follow from.
  if (section == OutputSection::kAccuracy && observation.actual.predictions.empty() &&
      !observation.actual.accuracy.empty() && !observation.has_consistent_matrix(pipeline))
    return MatchResult::kInconclusive;
  const bool is_match = section == OutputSection::kMatrix
                            ? observation.has_consistent_matrix(pipeline)
                            : observation.has_consistent_accuracy(pipeline);
  return is_match ? MatchResult::kExact : MatchResult::kContradicted;
}

void HypothesisEvaluator::charge_cost(size_t cost) {
  if (cost > budget_) throw BudgetExceeded();
  budget_ -= cost;
}

MatchResult HypothesisEvaluator::match_predictions(const Hypothesis& hypothesis,
                                                   const Observation& observation) {
  using enum MatchResult;
  if (observation.actual.predictions.empty()) return kInconclusive;
  const auto replay_in_mode = [&](ReplayMode mode) {
    return replay_blocks(hypothesis, observation, mode);
  };
  const MatchResult result = replay_in_mode(ReplayMode::kDoubles);
  if (result == kInconclusive && replay_in_mode(ReplayMode::kFloats) == kExact) return kExact;
  if (result != kContradicted || !ranges::contains(hypothesis, &get_any_tie_order_mutant()))
    return result;
  return replay_in_mode(ReplayMode::kTiesFavourActualClass) == kContradicted ? kContradicted
                                                                             : kInconclusive;
}

// Returns at the first contradiction, which for most hypotheses is in the first blocks.
MatchResult HypothesisEvaluator::replay_blocks(const Hypothesis& hypothesis,
                                               const Observation& observation, ReplayMode mode) {
  charge_cost(kPipelineCost);
  int actual_class = 0;
  vector<Mutator> mutators = get_mutators(hypothesis);
  if (mode == ReplayMode::kTiesFavourActualClass) {
    // The first mutator runs last, so it cannot reorder what another mutant accumulates.
    const auto favour_actual_class = [&](Neighbours& candidates, const Problem& /*problem*/) {
      favour_class(actual_class, candidates);
    };
    mutators.insert(mutators.begin(),
                    mutation::mutate_input(&Pipeline::find_nearest, favour_actual_class));
  }
  Pipeline pipeline = mutation::make_pipeline(mutators);
  DistanceFormula& formula = mutation::use_floating_point(pipeline);
  formula.uses_floats = mode == ReplayMode::kFloats;
  Problem problem = observation.problem;
  pipeline.preprocess_problem(problem);

  // A mutant can make distances equal in exact arithmetic, and programs round those differently.
  // The tie rule still decides a tie that is exact under every rounding.
  const auto is_decided_by_rounding = [&](const reference::Histogram& histogram) {
    return ranges::any_of(make_rounding_variants(formula), [&](const DistanceFormula& variant) {
      charge_cost(estimate_search_cost(problem));
      return has_near_tie(compute_candidates(problem, histogram, variant), problem,
                          ExactTies::kIgnored);
    });
  };

  MatchResult result = MatchResult::kExact;
  for (int block = 0; block < problem.get_block_count(); ++block) {
    charge_cost(kPixelCost * problem.block_size * problem.block_size +
                estimate_search_cost(problem));
    actual_class = observation.actual.predictions[block];
    const auto [histogram, candidates, predicted_class] = classify_block(problem, block, pipeline);
    if (predicted_class == actual_class) continue;

    const bool divides_by_zero = histogram.total == 0;
    const bool is_undetermined =
        divides_by_zero || (histogram == observation.expected_classifications[block].histogram
                                ? is_decided_by_rounding(histogram)
                                : has_near_tie(candidates, problem, ExactTies::kIncluded));
    if (!is_undetermined) return MatchResult::kContradicted;
    result = MatchResult::kInconclusive;
  }
  return result;
}

}  // namespace grading
