#include "grading/mutation/distance_formula.h"

#include <cmath>
#include <limits>

namespace reference::mutation {
namespace {

constexpr double kDistanceScale = 0x1p80;  // large enough that no digit of a double is lost

// Evaluates `formula` in the precision of `Real`, except for its transform_distance.
template <class Real>
double evaluate_formula(const DistanceFormula& formula, const Problem& problem,
                        const Histogram& histogram, const Prototype& prototype) {
  const double divisor = static_cast<double>(histogram.get_divisor()) + formula.divisor_epsilon;
  Real sum = 0;
  for (int offset = 0; offset < kBinCount; ++offset) {
    const int bin = (formula.first_bin + offset) % kBinCount;
    if (bin == formula.skipped_bin) continue;
    const Real difference =
        static_cast<Real>(static_cast<double>(histogram.counts[bin]) / divisor) -
        static_cast<Real>(static_cast<double>(prototype.bin_values[bin]) / kBinValueScale);
    double term = problem.is_manhattan ? std::fabs(difference) : difference * difference;
    if (problem.is_manhattan && formula.compute_manhattan_term != nullptr)
      term = static_cast<Real>(formula.compute_manhattan_term(difference));
    sum = static_cast<Real>(formula.accumulate_term != nullptr ? formula.accumulate_term(sum, term)
                                                               : sum + term);
  }
  return problem.is_manhattan ? sum : std::sqrt(sum);
}

}  // namespace

Distance encode_distance(double distance) {
  return static_cast<Distance>(distance * kDistanceScale);
}

double decode_distance(Distance distance) { return static_cast<double>(distance) / kDistanceScale; }

double round_to_four_decimals(double value) { return std::round(value * 1e4) / 1e4; }

Distance DistanceFormula::operator()(const Problem& problem, const Histogram& histogram,
                                     const Prototype& prototype) const {
  const auto evaluate = uses_floats ? evaluate_formula<float> : evaluate_formula<double>;
  const double distance = evaluate(*this, problem, histogram, prototype);
  return encode_distance(transform_distance != nullptr ? transform_distance(distance) : distance);
}

DistanceFormula& use_floating_point(Pipeline& pipeline) {
  if (pipeline.compute_distance.target<DistanceFormula>() == nullptr)
    pipeline.compute_distance = DistanceFormula();
  return *pipeline.compute_distance.target<DistanceFormula>();
}

vector<DistanceFormula> make_rounding_variants(const DistanceFormula& formula) {
  vector<DistanceFormula> variants;
  for (int bin = 0; bin < kBinCount; ++bin) variants.emplace_back(formula).first_bin = bin;
  variants.emplace_back(formula).uses_floats = true;
  for (const double epsilon : {1e-6, 1e-7})
    variants.emplace_back(formula).divisor_epsilon = epsilon;
  return variants;
}

double compute_neighbour_margin(const Problem& problem, const Histogram& histogram) {
  if (problem.k >= problem.get_prototype_count()) return std::numeric_limits<double>::infinity();
  Neighbours candidates = compute_candidates(problem, histogram, DistanceFormula());
  ranges::sort(candidates, is_nearer);
  return decode_distance(candidates[problem.k].distance - candidates[problem.k - 1].distance);
}

}  // namespace reference::mutation
