// The distance in floating point, as students' programs compute it.
#pragma once

#include "grading/mutation/mutator.h"

namespace reference::mutation {

// Convert to and from the Distance that a DistanceFormula returns, without rounding.
Distance encode_distance(double distance);
double decode_distance(Distance distance);

double round_to_four_decimals(double value);

// A compute_distance stage. The default is the correct formula in doubles.
struct DistanceFormula {
  // These change only the rounding errors.
  bool uses_floats = false;
  int first_bin = 0;           // the sum starts at this bin and wraps around
  double divisor_epsilon = 0;  // added to the divisor, to avoid 0 / 0

  // Mutants set these. A null function selects the correct operation.
  optional<int> skipped_bin;
  double (*compute_manhattan_term)(double difference) = nullptr;
  double (*accumulate_term)(double sum, double term) = nullptr;
  double (*transform_distance)(double distance) = nullptr;

  Distance operator()(const Problem& problem, const Histogram& histogram,
                      const Prototype& prototype) const;
};

// Makes `pipeline` compute distances with a DistanceFormula, unless it already does, and returns
// that formula.
DistanceFormula& use_floating_point(Pipeline& pipeline);

// Returns `formula` as different programs round it: in doubles summed in ten orders, in floats, and
// with two values of `divisor_epsilon`.
vector<DistanceFormula> make_rounding_variants(const DistanceFormula& formula);

// Returns how much farther from `histogram` the (k + 1)-th prototype is than the k-th, in doubles,
// or infinity if k >= N.
double compute_neighbour_margin(const Problem& problem, const Histogram& histogram);

}  // namespace reference::mutation
